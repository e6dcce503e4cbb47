;;;; What `check-expect`, `check-within` and `check-error` call.

;; Runs one check, and counts it. `(judge)` gives #f for a pass, or else the lines of the report:
;; each a string, or `(label . value)`. An error is a failure, and the program goes on.
(define (run-check name place judge)
  (define (again) (run-check name place judge))
  (guard (raised ((and (unbound-name? raised) (%postpone-check! again)) unspecific)
                 ((%await-writing! (%to-do-name raised)) unspecific)
                 (else (%count-check! name place (list (string-append "error: " (raised-text raised))))))
    (%count-check! name place (judge))))

;; A check may stand above the definition that it is about.
(define (unbound-name? raised)
  (and (condition? raised)
       (eq? (condition/type raised) condition-type:unbound-variable)))

(define (raised-text raised)
  (if (condition? raised)
      (condition/report-string raised)
      (string-append (write-to-string raised) " was raised.")))

;; Calls `(judge thunk ...)` as a check. But if the program has by now defined the check's name for
;; itself, the form was a call of that.
(define (run-check-form name environment place thunks judge)
  (cond ((%is-variable? environment name)
         (apply (environment-lookup environment name)
                (reverse (map (lambda (thunk) (thunk)) (reverse thunks)))))
        ((procedure-of-arity? judge (length thunks))
         (run-check name place (lambda () (apply judge thunks))))
        (else (%refuse-check name place))))

(define (run-check-expect environment place . thunks)
  (run-check-form 'check-expect environment place thunks
    (lambda (actual expected)
      (let* ((wanted (expected))
             (got (actual)))
        (and (not (equal? got wanted))
             `(("expected" . ,wanted)
               ("got" . ,got)
               ,@(if (close? got wanted 1e-9)
                     '("For inexact numbers, use check-within.")
                     '())))))))

(define (run-check-within environment place . thunks)
  (run-check-form 'check-within environment place thunks
    (lambda (actual expected tolerance)
      (let* ((margin (tolerance))
             (wanted (expected))
             (got (actual)))
        (if (not (and (real? margin) (>= margin 0)))
            (error "The tolerance must be a number from 0 up, not" margin))
        (and (not (close? got wanted margin))
             `(("expected" . ,wanted) ("within" . ,margin) ("got" . ,got)))))))

(define (close? got wanted margin)
  (cond ((and (number? got) (number? wanted))
         (or (= got wanted) (<= (magnitude (- got wanted)) margin)))
        ((and (pair? got) (pair? wanted) (not (circular-list? got)))
         (let next ((got got) (wanted wanted))
           (if (and (pair? got) (pair? wanted))
               (and (close? (car got) (car wanted) margin) (next (cdr got) (cdr wanted)))
               (close? got wanted margin))))
        ((and (vector? got) (vector? wanted))
         (close? (vector->list got) (vector->list wanted) margin))
        (else (equal? got wanted))))

(define (run-check-error environment place . thunks)
  (run-check-form 'check-error environment place thunks
    (lambda (expression #!optional message)
      (let ((wanted (and (not (default-object? message)) (message))))
        (guard (raised ((and wanted (has-message? raised wanted)) #f)
                       ;; A misspelt name is not the error that was meant, nor is a `to-do`.
                       ((or (unbound-name? raised) (%to-do-name raised)) (raise raised))
                       (wanted `(("expected the error" . ,wanted)
                                 ("got the error" . ,(raised-text raised))))
                       (else #f))
          `("expected an error" ("got" . ,(expression))))))))

(define (has-message? raised message)
  (if (condition? raised)
      (or (equal? message (condition/report-string raised))
          (and (error? raised) (equal? message (error-object-message raised))))
      (equal? message raised)))
