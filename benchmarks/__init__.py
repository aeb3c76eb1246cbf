"""Measurements. docs/developer/performance.md holds their current figures."""
