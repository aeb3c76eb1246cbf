class FullException extends RuntimeException {}
