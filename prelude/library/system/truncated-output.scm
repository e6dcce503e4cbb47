;;;; Output that stops at a length.

;;; Calls the procedure with a port that passes at most `limit` characters on to `port`. Writing
;;; more ends the call at once. The result says whether that happened.
(define (call-with-truncated-output-port limit port procedure)
  (call/cc
   (lambda (return)
     (procedure (%truncated-port limit port return))
     #f)))

;;; Like `call-with-truncated-output-port`, but gives a pair of its result and the text written.
(define (call-with-truncated-output-string limit procedure)
  (let* ((port (open-output-string))
         (truncated? (call-with-truncated-output-port limit port procedure)))
    (cons truncated? (get-output-string port))))

;;; Like `call-with-truncated-output-string`, for what the thunk prints.
(define (with-output-to-truncated-string limit thunk)
  (call-with-truncated-output-string limit (lambda (port) (with-output-to-port port thunk))))
