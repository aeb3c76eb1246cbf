"""Scratch folders: the one place where a confined process may write."""
