"""The command's exit statuses."""

# A check has failed, a result differs, or lint has found something.
FOUND_FAULT_STATUS = 1
USAGE_STATUS = 2
# What MIT Scheme exits with after an error.
ERROR_STATUS = 14
# What a shell reports for a command that SIGINT or SIGPIPE has ended.
INTERRUPTED_STATUS = 130
CLOSED_PIPE_STATUS = 141
