;;;; What the special forms `guard`, `parameterize` and `assert` call.

;; Calls the thunk. If that raises something, leaves it and calls `(choose raised reraise)`, where
;; `reraise` goes back in and offers the same object to the outer handlers.
(define (call-guarded thunk choose)
  (call/cc
    (lambda (outside)
      (define (handler raised)
        (call/cc
          (lambda (inside)
            (define (reraise)
              (within-continuation inside (lambda () (raise-continuable raised))))
            (within-continuation outside (lambda () (choose raised reraise))))))
      (with-exception-handler handler thunk))))

(define (parameterize-one parameter value thunk)
  (let ((convert (%parameter-converter parameter)))
    (with-parameter parameter (if convert (convert value) value) thunk)))

(define (assert-procedure value . irritants)
  (if (not value)
      (apply error "Assertion failed:" value irritants)))
