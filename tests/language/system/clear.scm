(clear)
(call-with-output-string clear)
