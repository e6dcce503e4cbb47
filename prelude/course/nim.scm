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

;;;; Playing Nim.

;;; Plays Nim against the current `minimax`. You move first, by typing a pile's number (from 1) and
;;; how many objects to take.
(define (play-nim start)
  (nim-end? start)                      ; It refuses what is not a Nim state.
  (let ((search (%student-procedure 'minimax 'play-nim)))
    (say "Nim: take 1 or 2 objects from one pile. Whoever takes the last object wins.")
    (play-until-stuck start nim-end? show-piles describe-nim-move ask-nim-move
                      (if (eq? search minimax)
                          (advice-from-formula nim-lost? nim-gc)
                          (advice-from-search 'minimax search nim-gc nim-end?)))))

;;; Prints the game of Nim that ends in a node, from its first move to its last.
(define (print-nim-game node)
  (print-described-game node nim-end? describe-nim-move))

;; Whatever one player takes from a pile, the other can make up to 3, so only remainders matter.
(define (nim-lost? piles)
  (= 0 (apply bitwise-xor (map (lambda (pile) (remainder pile 3)) piles))))

(define (ask-nim-move piles hint)
  (define (take-from pile count)
    (cond ((not (<= 1 pile (length piles)))
           (sentence "There is no pile " pile ". The last is pile " (length piles) "."))
          ((= (list-ref piles (- pile 1)) 0) (sentence "Pile " pile " is empty."))
          ((not (<= 1 count 2)) (sentence "You must take 1 or 2 objects, not " count "."))
          ((> count (list-ref piles (- pile 1))) (sentence "Pile " pile " has only 1 object."))
          (else (map (lambda (size number) (if (= number pile) (- size count) size))
                     piles
                     (iota (length piles) 1)))))
  (ask-move "Your turn (pile, then how many): "
            (lambda (words)
              (if (two-numbers? words)
                  (apply take-from words)
                  "A move is two numbers: 3 1 means that from pile 3 you take 1."))
            hint))

(define (describe-nim-move before after)
  (and (member after (nim-gc before))
       (let ((index (list-index (lambda (old new) (> old new)) before after)))
         (sentence "take " (- (list-ref before index) (list-ref after index))
                   " from pile " (+ index 1)))))

(define (show-piles piles)
  (for-each (lambda (size number)
              (say "  Pile " number ": " size (if (> size 0) "  " "")
                   (%paint 'green (make-string (min size 50) #\o))
                   (if (> size 50) "..." "")))
            piles
            (iota (length piles) 1)))
