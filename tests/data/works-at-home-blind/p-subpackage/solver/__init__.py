from .algo.walk import tremaux
__all__ = ["tremaux"]
