"""The suites that authors fill with laws, and the laws that all stores share."""
