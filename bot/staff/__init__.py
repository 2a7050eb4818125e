"""The support team's pages, at /desk."""
