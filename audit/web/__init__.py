"""The back office's pages: thin callers of the services and selectors."""
