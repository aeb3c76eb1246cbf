"""Measurements. docs/performance.md holds their current figures."""
