"""What crosses between a Python host and Scheme: values, calls and errors."""
