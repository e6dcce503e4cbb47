;;;; Folders and files that last for one call.

;;; Calls the thunk with another working directory.
(define (with-working-directory-pathname folder thunk)
  (let ((outer (%dynamic-state)))
    (%bind-working-directory! folder)
    (call-then-restore thunk outer)))

;;; Calls the procedure with the pathname of a new, empty file, which is deleted afterwards.
(define (call-with-temporary-file-pathname procedure)
  (let ((file #f))
    (dynamic-wind (lambda () (set! file (temporary-file-pathname)))
                  (lambda () (procedure file))
                  (lambda () (delete-file-no-errors file)))))

;;; Calls the thunk, and deletes the file afterwards if there is one.
(define (with-temporary-file filename thunk)
  (dynamic-wind values thunk (lambda () (delete-file-no-errors filename))))

;;; Like `call-with-output-file`, but it is an error if the file exists.
(define (call-with-exclusive-output-file filename procedure)
  (call-with-port (open-exclusive-output-file filename) procedure))

;;; Like `call-with-temporary-file-pathname`, but passes a string.
(define (call-with-temporary-filename procedure)
  (call-with-temporary-file-pathname (lambda (file) (procedure (->namestring file)))))

;;; Deletes a file if it can, and says whether it did.
(define (delete-file-no-errors filename)
  (not (condition? (ignore-errors (lambda () (delete-file filename))))))

;;; A list of the data in a file.
(define (read-file filename)
  (call-with-input-file filename
    (lambda (port)
      (let gather ((data '()))
        (let ((datum (read port)))
          (if (eof-object? datum) (reverse data) (gather (cons datum data))))))))

;;; Calls the procedure with a port that reads the file's bytes.
(define (call-with-binary-input-file filename procedure)
  (call-with-port (open-binary-input-file filename) procedure))

;;; Calls the procedure with a port that writes bytes to the file.
(define (call-with-binary-output-file filename procedure)
  (call-with-port (open-binary-output-file filename) procedure))

;;; Calls the procedure with a port that adds bytes to the end of the file.
(define (call-with-binary-append-file filename procedure)
  (call-with-port (open-binary-output-file filename #t) procedure))
