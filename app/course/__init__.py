"""A course file in; a course, or problems with line numbers, out."""
