;;;; Othello strategies. A strategy is called as (strategy board player), and returns a move.

;;; The size of the board that `othello-start` and `play-othello` use: an even number from 4 up.
(define board-size 8)

;;; The Othello strategy that plays any legal move, at random.
(define (random-player board player)
  (let ((moves (legal-moves board player)))
    (if (null? moves)
        'pass
        (list-ref moves (random (length moves))))))

;;; An Othello strategy that looks `depth` moves ahead with your `ab-minimax`, or the built-in one
;;; if you have none. `(eval-fn board max-player)` gives a board's value to the strategy's player.
(define (create-minimax-player eval-fn depth)
  (unless (procedure? eval-fn)
    (error "The evaluation function must be a procedure, not" eval-fn))
  (unless (exact-positive-integer? depth)
    (error "To choose a move, the depth must be a whole number, 1 or more, not" depth))
  (named-lambda (minimax-player board player)
    (let ((moves (legal-moves board player))
          (search (%student-procedure 'ab-minimax 'create-minimax-player))
          (score (checked-evaluation (lambda (board) (eval-fn board player)))))
      (if (null? moves)
          'pass
          (let* ((start (cons player (cdr board)))
                 (result (search start othello-gc othello-end?
                                 (lambda (board) (score board #t))
                                 depth))
                 (chosen (board-after-first-move result)))
            (or (find (lambda (move) (equal? (make-move board player move) chosen)) moves)
                (error "The game that ab-minimax found must begin with a legal move, not with"
                       chosen)))))))

;; The state of the root's child on the way to a search's final node.
(define (board-after-first-move result)
  (define (two-items? x)
    (and (list? x) (= (length x) 2)))
  (let climb ((node (and (two-items? result) (cadr result))))
    (cond ((not (and (two-items? node) (two-items? (cadr node))))
           (error "ab-minimax must return (value final-node), with a node below the root, not"
                  result))
          ((null? (cadr (cadr node))) (car node))
          (else (climb (cadr node))))))

;;; The strongest Othello strategy, which takes at most about `seconds` a move. It searches ever
;;; deeper, and plays perfectly once it can see to the end.
(define (create-timed-player seconds)
  (let ((seconds (%prepare-timed-player seconds)))
    (named-lambda (timed-player board player)
      (%timed-move seconds board player))))
