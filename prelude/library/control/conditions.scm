;;;; Conditions: handling errors and warnings, and reporting them.

;;; Calls the thunk. Whatever is raised meanwhile is passed to the handler, where it was raised.
(define (with-exception-handler handler thunk)
  (with-parameter %handlers (cons handler (%handlers)) thunk))

;;; Calls the thunk. The handler sees each condition of one of the types, or of any type if the
;;; list is empty. If it returns, the next handler out has its turn.
(define (bind-condition-handler types handler thunk)
  (with-exception-handler (%condition-handler types handler) thunk))

;;; The thunk's value, or the condition if it ends in an error.
(define (ignore-errors thunk #!optional map-error)
  (if (not (or (default-object? map-error) (procedure? map-error)))
      (error:wrong-type-argument map-error "map-error procedure" 'ignore-errors))
  (call/cc
   (lambda (return)
     (bind-condition-handler (list condition-type:error)
         (lambda (condition)
           (return (if (default-object? map-error) condition (map-error condition))))
       thunk))))

;;; Prints a warning made of the message and the irritants, and carries on.
(define (warn message . irritants)
  (with-simple-restart 'muffle-warning "Ignore warning."
    (lambda ()
      (let ((warning (%make-warning message irritants)))
        (signal-condition warning)
        (standard-warning-handler warning)))))

;;; Prints a warning that no handler took, or passes it to `standard-warning-hook`.
(define (standard-warning-handler condition)
  (let ((hook (%warning-hook)))
    (if hook
        (hook condition)
        (%notify (string-append "Warning: " (condition/report-string condition))))))

;;; From now on, the handler sees each condition of one of the types after all other handlers have.
(define (bind-default-condition-handler types handler)
  (%add-default-handler! (%condition-handler types handler)))

;;; The object, if it satisfies the predicate. If not, an error that blames the caller.
(define (guarantee predicate object #!optional caller)
  (if (predicate object)
      object
      (error:not-a predicate object caller)))

;;; Prints what the REPL would say about the condition.
(define (write-condition-report condition port)
  (let ((reporter (%condition-reporter condition)))
    (if (procedure? reporter)
        (reporter condition port)
        (write-string reporter port))))

;;; Prints a message and its irritants as the report of an error would.
(define (format-error-message message irritants port)
  (write-condition-report (%make-warning message irritants) port))

;;; What the REPL would say about the condition, as a string.
(define (condition/report-string condition)
  (call-with-output-string (lambda (port) (write-condition-report condition port))))

;;; The message that was given to `error`, or the whole report of any other condition.
(define (error-object-message condition)
  (or (%simple-field condition 'message 'error-object-message)
      (condition/report-string condition)))

;;; The list of irritants that were given to `error`; empty for any other condition.
(define (error-object-irritants condition)
  (or (%simple-field condition 'irritants 'error-object-irritants)
      '()))

;;; An older name for `error-object-message`.
(define error-message error-object-message)

;;; An older name for `error-object-irritants`.
(define error-irritants error-object-irritants)

;;; An older name for `condition/report-string`.
(define error-message-string condition/report-string)
