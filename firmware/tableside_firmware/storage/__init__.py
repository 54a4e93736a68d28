"""Everything that is kept in files."""
