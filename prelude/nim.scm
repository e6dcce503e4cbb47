;;;; Nim. A state lists the sizes of the piles. A move takes one or two objects from one pile, and
;;;; whoever takes the last object wins.

;;; Whether every pile of a Nim state is empty, so that the player to move has lost.
(define (nim-end? state)
  (let loop ((piles state) (empty? #t))
    (cond ((null? piles) empty?)
          ((starts-with-pile? piles) (loop (cdr piles) (and empty? (= (car piles) 0))))
          (else (bad-nim-state state)))))

;;; The Nim states one move away: piles from left to right, taking 1 and then 2.
(define (nim-gc state)
  (let moves ((piles state) (passed '()))
    (cond ((null? piles) '())
          ((starts-with-pile? piles)
           (let* ((pile (car piles))
                  (others (cdr piles))
                  (later (moves others (cons pile passed))))
             (cond ((= pile 0) later)
                   ((= pile 1) (cons (append-reverse passed (cons 0 others)) later))
                   (else (cons* (append-reverse passed (cons (- pile 1) others))
                                (append-reverse passed (cons (- pile 2) others))
                                later)))))
          (else (bad-nim-state state)))))

(define (starts-with-pile? piles)
  (and (pair? piles) (exact-nonnegative-integer? (car piles))))

(define (bad-nim-state state)
  (error "A Nim state must be a list of whole numbers, each 0 or more, such as (2 3 2), not" state))
