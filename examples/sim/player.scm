;;;; A small Sim player. It takes the safe edge that leaves it furthest ahead in safe edges.

;; How many more safe edges the mover has than the other player, after taking an edge.
(define (lead-after state edge)
  (let ((next (sim-move state edge)))
    (- (length (sim-safe-edges next (sim-turn state)))
       (length (sim-safe-edges next (sim-turn next))))))

(define (sim-choose state)
  (let ((safe (sim-safe-edges state)))
    (if (null? safe)
        (car (sim-free-edges state))
        (fold-left (lambda (best edge)
                     (if (> (lead-after state edge) (lead-after state best)) edge best))
                   (car safe)
                   (cdr safe)))))
