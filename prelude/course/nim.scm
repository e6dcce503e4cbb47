;;;; Nim. A state lists the sizes of the piles. A move takes one or two objects from one pile, and
;;;; whoever takes the last object wins.

;;; Whether every pile of a Nim state is empty, so that the player to move has lost.
(define (nim-end? state)
  (let loop ((piles state) (objects 0))
    (cond ((starts-with-pile? piles) (loop (cdr piles) (+ objects (car piles))))
          ((null? piles) (= objects 0))
          (else (bad-nim-state state)))))

;;; The Nim states one move away: piles from left to right, taking 1 and then 2.
(define (nim-gc state)
  (let moves ((piles state))
    (cond ((null? piles) '())
          ((not (starts-with-pile? piles)) (bad-nim-state state))
          ((> (car piles) 1)
           (cons* (take-objects 1 piles state) (take-objects 2 piles state) (moves (cdr piles))))
          ((> (car piles) 0) (cons (take-objects 1 piles state) (moves (cdr piles))))
          (else (moves (cdr piles))))))

;; The state with `count` objects gone from the first of `piles`, which is one of its tails.
(define (take-objects count piles state)
  (if (eq? state piles)
      (cons (- (car piles) count) (cdr piles))
      (cons (car state) (take-objects count piles (cdr state)))))

(define (starts-with-pile? piles)
  (and (pair? piles) (exact-nonnegative-integer? (car piles))))

(define (bad-nim-state state)
  (error "A Nim state must be a list of whole numbers, each 0 or more, such as (2 3 2), not" state))
