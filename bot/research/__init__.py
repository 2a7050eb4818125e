"""What the research commands do."""
