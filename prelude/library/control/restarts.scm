;;;; Restarts: named ways to go on after an error.

;;; Calls the thunk with one more restart in force. Invoking the restart calls the effector. The
;;; REPL offers it only if there is an interactor: a thunk that returns the effector's arguments.
(define (with-restart name reporter effector interactor thunk)
  (with-parameter %restarts
                  (cons (%make-restart name reporter effector interactor) (%restarts))
                  thunk))

;;; Calls the thunk with a restart that abandons the call.
(define (with-simple-restart name message thunk)
  (call/cc
   (lambda (return)
     (with-restart name message (lambda () (return (if #f #f))) values thunk))))

;;; Like `with-restart` with no interactor, but calls the receiver with the restart.
(define (bind-restart name reporter effector receiver)
  (with-restart name reporter effector #f (lambda () (receiver (first-bound-restart)))))

;;; The innermost restart, or #f.
(define (first-bound-restart)
  (and (pair? (%restarts)) (car (%restarts))))

;;; The restarts in force, innermost first.
(define (bound-restarts)
  (list-copy (%restarts)))

;;; The innermost restart with that name, or #f.
(define (find-restart name)
  (let search ((restarts (%restarts)))
    (cond ((null? restarts) #f)
          ((eq? (restart/name (car restarts)) name) (car restarts))
          (else (search (cdr restarts))))))

;;; Takes the restart, with these arguments for its effector.
(define (invoke-restart restart . arguments)
  (apply (%restart-effector restart) arguments))

;;; Takes the restart, asking the user for any value that it needs.
(define (invoke-restart-interactively restart)
  (let ((effector (%restart-effector restart))
        (interactor (%restart-interactor restart)))
    (cond ((not interactor) (effector))
          ((procedure? interactor) (call-with-values interactor effector))
          (else (effector (prompt-for-value interactor))))))

(define (prompt-for-value prompt)
  (eval (prompt-for-expression prompt) (nearest-repl/environment)))

;;; Prints the restart's description.
(define (write-restart-report restart port)
  (let ((reporter (%restart-reporter restart)))
    (if (procedure? reporter)
        (reporter port)
        (write-string reporter port))))

;;; Takes the restart with that number in the list that followed the error. `(restart 1)` goes
;;; back to the top level.
(define (restart #!optional number)
  (let* ((restarts (%offered-restarts))
         (number (if (and (default-object? number) (pair? restarts))
                     (choose-restart restarts)
                     number)))
    (cond ((not (exact-integer? number))
           (error:wrong-type-argument number "exact integer" 'restart))
          ((not (<= 1 number (length restarts)))
           (error:bad-range-argument number 'restart))
          (else
           (invoke-restart-interactively (list-ref restarts (- (length restarts) number)))))))

(define (choose-restart restarts)
  (define (describe restart)
    (call-with-output-string (lambda (port) (write-restart-report restart port))))
  (%notify "Choose an option by number:")
  (do ((rest restarts (cdr rest))) ((null? rest))
    (%notify (string-append (string-pad-left (number->string (length rest)) 3)
                            ": "
                            (describe (car rest)))))
  (let ask ()
    (let ((number (prompt-for-value "Option number")))
      (if (and (exact-integer? number) (<= 1 number (length restarts)))
          number
          (begin
            (%notify (string-append "Option must be an integer between 1 and "
                                    (number->string (length restarts))
                                    ", inclusive."))
            (ask))))))

(define (invoke-if-bound name . arguments)
  (let ((restart (find-restart name)))
    (if restart (apply invoke-restart restart arguments))))

(define (invoke-by-name name)
  (invoke-restart (or (find-restart name) (error:no-such-restart name))))

;;; Goes on with the value in place of the one at fault, if a restart allows that.
(define (use-value value)
  (invoke-if-bound 'use-value value))

;;; Stores the value in the variable at fault and goes on, if a restart allows that.
(define (store-value value)
  (invoke-if-bound 'store-value value))

;;; Takes the restart named `continue`, if there is one.
(define (continue)
  (invoke-if-bound 'continue))

;;; Takes the restart named `retry`, if there is one.
(define (retry)
  (invoke-if-bound 'retry))

;;; In a handler for a warning: drops the warning, so that nothing is printed.
(define (muffle-warning)
  (invoke-by-name 'muffle-warning))

;;; Abandons the computation, and goes back to the REPL's prompt.
(define (abort)
  (invoke-by-name 'abort))
