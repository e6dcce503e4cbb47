;;;; Ports that last for one call.

;;; Calls the procedure with the port, and closes the port when it returns.
(define (call-with-port port procedure)
  (let ((result (procedure port)))
    (close-port port)
    result))

;;; Calls the procedure with a port that reads the file.
(define (call-with-input-file filename procedure)
  (call-with-port (open-input-file filename) procedure))

;;; Calls the procedure with a port that writes the file.
(define (call-with-output-file filename procedure)
  (call-with-port (open-output-file filename) procedure))

;;; Calls the procedure with a port that adds to the end of the file.
(define (call-with-append-file filename procedure)
  (call-with-port (open-output-file filename #t) procedure))

;;; Calls the thunk, with input coming from the port.
(define (with-input-from-port port thunk)
  (with-parameter current-input-port port thunk))

;;; Calls the thunk, with output going to the port.
(define (with-output-to-port port thunk)
  (with-parameter current-output-port port thunk))

;;; Calls the thunk, with input coming from the file.
(define (with-input-from-file filename thunk)
  (call-with-input-file filename (lambda (port) (with-input-from-port port thunk))))

;;; Calls the thunk, with output going to the file.
(define (with-output-to-file filename thunk)
  (call-with-output-file filename (lambda (port) (with-output-to-port port thunk))))

;;; Calls the procedure with a port that reads the string.
(define (call-with-input-string string procedure)
  (procedure (open-input-string string)))

;;; Calls the thunk, with input coming from the string.
(define (with-input-from-string string thunk)
  (with-input-from-port (open-input-string string) thunk))

;;; Calls the procedure with a port, and gives what it wrote there as a string.
(define (call-with-output-string procedure)
  (let ((port (open-output-string)))
    (procedure port)
    (get-output-string port)))

;;; An older name for `call-with-output-string`.
(define with-string-output-port call-with-output-string)

;;; Calls the thunk, and gives what it printed as a string.
(define (with-output-to-string thunk)
  (call-with-output-string (lambda (port) (with-output-to-port port thunk))))

;;; The first datum in the string.
(define (read-from-string string)
  (read (open-input-string string)))

;;; What `pp` prints for the value, as a string.
(define (pp-to-string value)
  (call-with-output-string (lambda (port) (pp value port))))

;;; Reads up to the first character that is in the char-set, which stays to be read.
(define (read-delimited-string delimiters #!optional port)
  (let gather ((chars '()))
    (let ((next (peek-char port)))
      (cond ((and (eof-object? next) (null? chars)) next)
            ((or (eof-object? next) (char-in-set? next delimiters)) (list->string (reverse chars)))
            (else (gather (cons (read-char port) chars)))))))
