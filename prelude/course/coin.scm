;;;; The coin strip. A state lists the boxes that hold coins, in increasing order. A move slides one
;;;; coin to the left without reaching the coin before it, and whoever moves last wins.

;;; Whether the coins fill the first boxes of the strip, so that the player to move has lost.
(define (coin-end? state)
  (check-coin-state state)
  (let loop ((coins state) (box 1))
    (or (null? coins)
        (and (= (car coins) box)
             (loop (cdr coins) (+ box 1))))))

;;; The coin-strip states one move away: coins from left to right, shortest move first.
(define (coin-gc state)
  (check-coin-state state)
  (let next-coin ((coins state) (passed '()) (wall 0) (children '()))
    (if (null? coins)
        (reverse children)
        (let slide ((box (- (car coins) 1)) (children children))
          (if (> box wall)
              (slide (- box 1) (cons (append-reverse passed (cons box (cdr coins))) children))
              (next-coin (cdr coins) (cons (car coins) passed) (car coins) children))))))

(define (check-coin-state state)
  (let loop ((coins state) (wall 0))
    (cond ((and (pair? coins) (exact-integer? (car coins)) (> (car coins) wall))
           (loop (cdr coins) (car coins)))
          ((not (null? coins))
           (error "A coin state must be a list of box numbers, from 1 and increasing, such as (3 5 6), not"
                  state)))))
