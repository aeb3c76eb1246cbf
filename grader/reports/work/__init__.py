"""The part of a page that shows what a hand-in did: findings, replay, source and mazes."""
