"""The kinds of exercise. Only `registry` names them."""
