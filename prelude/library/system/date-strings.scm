;;;; Writing dates and times to ports.

;;; Writes what `decoded-time->string` gives.
(define (write-decoded-time-as-rfc2822 time port)
  (write-string (decoded-time->string time) port))

;;; Writes the time at Greenwich, as in "Sat, 2 Jan 1999 15:04:05 GMT".
(define (write-decoded-time-as-http time port)
  (write-string (%decoded-time->http-string time) port))

;;; Writes what `decoded-time->ctime-string` gives.
(define (write-decoded-time-as-ctime time port)
  (write-string (decoded-time->ctime-string time) port))

;;; Writes what `decoded-time->iso8601-string` gives.
(define (write-decoded-time-as-iso8601 time port)
  (write-string (decoded-time->iso8601-string time) port))

;;; Writes what `decoded-time->xml-rpc-iso8601-string` gives.
(define (write-decoded-time-as-xml-rpc-iso8601 time port)
  (write-string (decoded-time->xml-rpc-iso8601-string time) port))

;;; Writes what `time-zone->string` gives.
(define (write-time-zone zone port)
  (write-string (time-zone->string zone) port))
