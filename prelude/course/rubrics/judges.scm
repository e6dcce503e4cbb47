;;;; Judges that every rubric can use. A judge takes a result, and returns #t or (wrong ...).

;;; The case in which `call` must give a value `equal?` to `expected`.
(define (expect call expected)
  ;; A student's procedure may be handed that very list, and change it.
  (let ((expected (copy-of-expected expected)))
    (verify call
            (lambda (result)
              (or (equal? result expected) (wrong (write-to-string expected)))))))

;;; Accepts the states in `children`, each once, in any order.
(define (judge-children children)
  (define (reject reason state)
    (wrong (string (write-to-string children) (if (> (length children) 1) ", in any order" ""))
           (string (write-to-string state) reason)))
  (lambda (result)
    (if (list? result)
        (let next ((states result) (unseen children))
          (cond ((null? states) (or (null? unseen) (reject " is missing." (car unseen))))
                ((member (car states) unseen) (next (cdr states) (delete (car states) unseen)))
                ((member (car states) children) (reject " is there twice." (car states)))
                (else (reject " is not one legal move away." (car states)))))
        (reject " is not a list of states." result))))

(define (judge-coin-children state)
  (judge-children (coin-gc state)))
