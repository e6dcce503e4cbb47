;;;; Judges that every rubric can use. A judge takes a result, and returns #t or (wrong ...).

;;; The case in which `call` must give a value `equal?` to `expected`.
(define (expect call expected)
  ;; A student's procedure may be handed that very list, and change it.
  (let ((expected (copy-of-expected expected)))
    (verify call
            (lambda (result)
              (or (equal? result expected) (wrong (write-to-string expected)))))))

;;; Like `(random limit)`, but `--seed` does not change it.
(define fixed-random
  (let ((state 1))
    (lambda (limit)
      (set! state (modulo (* state 48271) 2147483647))
      (modulo (quotient state 16) limit))))

;;; Accepts the states in `children`, each once, in any order. `(describe state)` may say, in the
;;; game's words, what move leads to a state that is missing or illegal.
(define (judge-children children #!optional describe)
  (define (because reason state)
    (reject (if (default-object? describe) reason (string reason " " (describe state))) state))
  (define (reject reason state)
    (wrong (string (write-to-string children) (if (> (length children) 1) ", in any order" ""))
           (string (write-to-string state) reason)))
  (lambda (result)
    (if (list? result)
        (let next ((states result) (unseen children))
          (cond ((null? states) (or (null? unseen) (because " is missing." (car unseen))))
                ((member (car states) unseen) (next (cdr states) (delete (car states) unseen)))
                ((member (car states) children) (reject " is there twice." (car states)))
                (else (because " is not one legal move away." (car states)))))
        (reject " is not a list of states." result))))

(define (judge-coin-children state)
  (define (describe child)
    (cond ((not (and (list? child) (every exact-integer? child))) "A state is a list of boxes.")
          ((not (= (length child) (length state))) "A move keeps the number of coins.")
          ((any (lambda (box) (< box 1)) child) "The first box is 1.")
          ((not (equal? child (delete-duplicates child))) "Two coins are in one box.")
          (else (describe-move (lset-difference = state child) (lset-difference = child state)
                               (equal? child (sort child <))))))
  (define (describe-move from to in-order?)
    (cond ((null? from) "No coin has moved.")
          ((pair? (cdr from)) "More than one coin has moved.")
          ((> (car to) (car from)) (string "The coin in box " (car from) " has moved right."))
          ((any (lambda (box) (< (car to) box (car from))) state)
           (string "The coin in box " (car from) " has passed another."))
          (in-order? (string "The coin in box " (car from) " can slide to box " (car to) "."))
          (else "The boxes must be in increasing order.")))
  (judge-children (coin-gc state) describe))
