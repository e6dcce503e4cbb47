;;;; Tic-tac-toe as homework: schemely grade --assignment examples/tic-tac-toe SUBMISSIONS

;; The model answer. The rubric has an interpreter to itself, so no submission can reach it.
(load "model.scm")

(define (random-game board)
  (cons board
        (if (ttt-end? board)
            '()
            (let ((children (ttt-gc board)))
              (random-game (list-ref children (random (length children))))))))

(define boards (delete-duplicates (append-map random-game (make-list 150 ttt-start))))

(problem 'ttt-gc 10
  (check "gives each legal move once" 1
    (map (lambda (board) (verify `(ttt-gc ',board) (judge-children (ttt-gc board))))
         (remove ttt-end? boards))))

(problem 'ttt-end? 5
  (check "knows a win and a full board" 1
    (map (lambda (board) (expect `(and (ttt-end? ',board) #t) (and (ttt-end? board) #t)))
         boards)))

(problem 'ttt-eval 5
  (check "gives 1, 0 or -1 to X for a finished game" 1
    (map (lambda (board) (expect `(ttt-eval ',board) (ttt-eval board)))
         (filter ttt-end? boards))))
