"""Makes pages and files from the store and people's decisions. It runs no hand-in."""
