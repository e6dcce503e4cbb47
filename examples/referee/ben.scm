;;; Takes the whole of the first pile that is left.
(define (choose game)
  (let* ((piles (python-field game 'piles))
         (pile (list-index positive? piles)))
    (list pile (list-ref piles pile))))
