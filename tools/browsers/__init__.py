"""The phones' pages in the browsers that the tests do not drive."""
