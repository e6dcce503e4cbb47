"""The Python half of the page in web/, which answers the page's requests in plain data."""
