"""The course as web pages that need no Python and no network, with players for the viewers."""
