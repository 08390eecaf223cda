"""This package holds the compiled extension module."""
