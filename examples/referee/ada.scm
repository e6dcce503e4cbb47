;;; Leaves piles whose sizes have an exclusive or of 0, when it can.
(define (choose game)
  (let* ((piles (python-field game 'piles))
         (surplus (apply bitwise-xor piles))
         (excess (lambda (size) (- size (bitwise-xor size surplus))))
         (pile (list-index (lambda (size) (> (excess size) 0)) piles)))
    (if pile
        (list pile (excess (list-ref piles pile)))
        (list (list-index positive? piles) 1))))
