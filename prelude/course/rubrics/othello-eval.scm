;;;; The checks of othello-eval.

(define (several count make) (map (lambda (index) (make)) (iota count)))
(define (any-of items) (list-ref items (random (length items))))

(define corners '((1 1) (8 1) (1 8) (8 8)))

(define (corner-count board player)
  (count (lambda (corner) (eq? (apply board-ref board corner) player)) corners))

(define (mobility board player) (length (legal-moves board player)))

;;; The boards of a game, last first. X takes a corner whenever it can, and O avoids them.
(define (uneven-game)
  (let play ((boards (list (othello-start 8))))
    (let* ((board (car boards))
           (player (board-player board))
           (moves (legal-moves board player))
           (liked ((if (eq? player 'x) filter remove) (lambda (move) (member move corners)) moves))
           (move (cond ((pair? liked) (any-of liked)) ((pair? moves) (any-of moves)) (else 'pass))))
      (if (and (null? moves) (othello-end? board))
          boards
          (play (cons (make-move board player move) boards))))))

(define (lopsided? board)
  (define (lead measure) (- (measure board 'x) (measure board 'o)))
  (and (>= (lead corner-count) 2)
       (= (corner-count board 'o) 0)
       (>= (lead count-pieces) 6)
       (> (mobility board 'o) 0)
       (>= (lead mobility) 3)))

(define (lopsided-board)
  (let ((boards (filter lopsided? (uneven-game))))
    (if (null? boards) (lopsided-board) (any-of boards))))

;;; The expression for a board on which `leader` has X's pieces.
(define (board-expression board leader mover)
  (define (letter piece)
    (cond ((eq? piece '-) "-") ((eq? (eq? piece 'x) (eq? leader 'x)) "X") (else "O")))
  `(string->board ,(apply string (cdr (append-map (lambda (row) (cons " " (map letter row)))
                                                  (cdr board))))
                  ',mover))

(define (for-both make) (list (make 'x) (make 'o)))
(define (number-to-compare? value) (and (real? value) (= value value)))

(define (number-cases expression)
  (for-both
   (lambda (player)
     (verify `(othello-eval ,expression ',player)
             (lambda (result) (or (number-to-compare? result) (wrong "a real number")))))))

(define (preference-case board mover player)
  (verify `(list (othello-eval ,(board-expression board player mover) ',player)
                 (othello-eval ,(board-expression board (opponent player) mover) ',player))
          (lambda (scores)
            (or (and (list? scores) (every number-to-compare? scores) (apply > scores))
                (wrong "two real numbers, the first higher"
                       (string "On the first board " player " leads in corners, pieces and "
                               "mobility. The second has the colours swapped."))))))

(define wipe-out "-------- -------- ----X--- ---XXX-- -XXXXXXX ---XXX-- ----X--- --------")

(problem 'othello-eval 20
  (check "gives a real number, from the first move to the last" 4
    (number-cases '(othello-start 8))
    (number-cases `(string->board ,wipe-out 'o))
    (let ((boards (uneven-game)))
      (map (lambda (board) (number-cases (board-expression board 'x (board-player board))))
           (map (lambda (index) (list-ref boards (min index (- (length boards) 1))))
                '(0 1 2 10 25 40 55)))))
  (check "prefers the board on which max-player leads" 16
    (at-least 8/10)
    (map (lambda (board)
           (for-both (lambda (mover)
                       (for-both (lambda (player) (preference-case board mover player))))))
         (several 15 lopsided-board))))

;;; The mean lead in pieces over `piece-difference`, both looking one move ahead.
(define (mean-margin eval-fn)
  (let ((theirs (create-minimax-player eval-fn 1))
        (ours (create-minimax-player piece-difference 1)))
    (/ (apply + (append-map (lambda (board)
                              (list (final-margin board theirs ours)
                                    (- (final-margin board ours theirs))))
                            openings))
       (* 2. (length openings)))))

(define openings (several 5 (lambda () (list-ref (reverse (uneven-game)) 4))))

(define (final-margin board x-strategy o-strategy)
  (let ((player (board-player board)))
    (if (othello-end? board)
        (piece-difference board 'x)
        (final-margin (make-move board player
                                 (cond ((null? (legal-moves board player)) 'pass)
                                       ((eq? player 'x) (x-strategy board player))
                                       (else (o-strategy board player))))
                      x-strategy o-strategy))))

(leaderboard "Mean margin against piece-difference" 'othello-eval '(mean-margin othello-eval)
             200000000)
