"""The nightly job that `grade init` sets up for GitHub Actions and GitLab CI."""
