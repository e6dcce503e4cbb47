;;;; The rubric for the minimax, coin-strip and Othello assignment.
;;;;
;;;; In a quoted call, the problem's own procedure is the student's and every other name is ours.
;;;; `random` is seeded, so every submission meets the same cases.

(define (between low high) (+ low (random (+ (- high low) 1))))
(define (several count make) (map (lambda (index) (make)) (iota count)))
(define (any-of items) (list-ref items (random (length items))))

;;; Cases for a search. Each game is a list of argument expressions. The step budget grows with the
;;; game, so that a slow search has room and an endless one is soon stopped.
(define (search-cases name games judge)
  (map (lambda (game)
         (within-steps (+ 300000 (* 6000 (cadr game)))
                       (verify (cons name (car game)) (apply judge (cddr game)))))
       games))

;;; (expressions number-of-states . arguments)
(define (game . expressions)
  (let ((arguments (map (lambda (each) (eval each system-global-environment)) expressions)))
    (cons* expressions (apply state-count arguments) arguments)))

(define (state-count start get-children game-end? #!optional eval-fn depth)
  (let visit ((state start) (depth (if (default-object? depth) -1 depth)))
    (if (= depth 0)
        1
        (apply + 1 (map (lambda (child) (visit child (- depth 1))) (get-children state))))))

;;; A tree is (label child ...), so that `cdr` gives its children.
(define leaf? '(lambda (tree) (null? (cdr tree))))

(define (random-tree height label)
  (let grow ((left height))
    (cons (label)
          (if (or (= left 0) (and (< left height) (= (random 6) 0)))
              '()
              (several (between 1 3) (lambda () (grow (- left 1))))))))


;;;; minimax

(define (nim piles) (game `',piles 'nim-gc 'nim-end?))
(define (coin-strip coins) (game `',coins 'coin-gc 'coin-end?))

(define (numbered-tree height)
  (let ((count 0))
    (game `',(random-tree height (lambda () (set! count (+ count 1)) count)) 'cdr leaf?)))

(define (halving number)
  (game number '(lambda (n) (if (> n 0) (list (quotient n 2) (quotient n 3)) '())) 'zero?))

(define whole-games
  (append (map nim '((0) (1) (2) (3) (4) (5) (6) (7) (1 1) (1 2) (2 2) (3 1) (2 4) (1 1 1) (1 2 2)))
          (list (nim '(2 3 2)) (coin-strip '(3 5 6)))
          (map coin-strip '((1 2) (4) (2 4) (2 5) (3 4) (1 4 6) (2 3 5) (2 3 4 6)))
          (several 3 (lambda () (nim (list (between 1 2) (between 0 3) (between 0 1)))))
          (map numbered-tree '(2 2 3 3 3 4 4 4 5 5 6))
          (list (halving (between 5 20)) (halving (between 21 60)))))

(problem 'minimax 20
  (check "gives the value to MAX" 8 (search-cases 'minimax whole-games judge-value))
  (check "gives the final node of a legal game" 6 (search-cases 'minimax whole-games judge-line))
  (check "gives a game of best moves" 6 (search-cases 'minimax whole-games judge-best-game)))


;;;; coin-end? and coin-gc

(define (subsets boxes)
  (if (null? boxes)
      '(())
      (let ((others (subsets (cdr boxes))))
        (append (map (lambda (coins) (cons (car boxes) coins)) others) others))))

;;; So many coins, with gaps of up to `widest` boxes between them.
(define (random-strip count widest)
  (let place ((left count) (box 0))
    (if (= left 0)
        '()
        (let ((box (+ box 1 (random (+ widest 1)))))
          (cons box (place (- left 1) box))))))

;;; The finished strip, and each strip that has one empty box among its coins.
(define (nearly-finished count)
  (map (lambda (gap) (delete gap (iota (+ count 1) 1))) (iota (+ count 1) 1)))

(define short-strips (delete '() (subsets (iota 6 1))))
(define (three-coins? coins) (= (length coins) 3))

(define long-strips
  (append (append-map nearly-finished (list 7 (between 8 12)))
          (list (iota 25 1) (iota 25 2) (list (between 100 200)) (list 1 2 (between 30 60)))
          (several 12 (lambda () (random-strip (between 2 9) (between 1 6))))))

(define (coin-problem name other make-case)
  (problem name 20
    (relies-on other)
    (check "handles three coins" 8 (map make-case (filter three-coins? short-strips)))
    (check "handles any number of coins" 8 (map make-case (remove three-coins? short-strips)))
    (check "handles long strips" 4 (map make-case long-strips))))

(coin-problem 'coin-end? 'coin-gc
  (lambda (coins)
    (let ((over? (coin-end? coins)))
      (within-steps 500000
        (verify `(coin-end? ',coins)
                (lambda (result) (or (eq? (and result #t) over?) (wrong over?))))))))

(coin-problem 'coin-gc 'coin-end?
  (lambda (coins)
    (within-steps 1000000 (verify `(coin-gc ',coins) (judge-coin-children coins)))))


;;;; ab-minimax

;;; A tree's labels are the values of its states.
(define (valued-tree tree depth) (game `',tree 'cdr leaf? 'car depth))

(define (valued-trees shapes label)
  (map (lambda (shape) (valued-tree (random-tree (car shape) label) (cadr shape))) shapes))

;;; Each is (height-of-tree depth-of-search).
(define small-shapes '((1 1) (1 2) (2 1) (2 2) (2 2) (3 2) (3 3) (3 3) (3 3) (3 5)))
(define large-shapes '((4 3) (4 4) (4 4) (5 4) (5 5) (5 5) (6 5)))

(define (full-tree height)
  (cons (between -50 50) (if (= height 0) '() (several 3 (lambda () (full-tree (- height 1)))))))

(define cut-off-games
  (append (map valued-tree
               '((5) (5 (3)) (5 (3)) (0 (3) (7)) (0 (-7) (-3)) (0 (3 (8))) (0 (1 (9) (4)))
                 (0 (0 (3) (5)) (0 (4) (2))) (0 (0 (3) (5)) (0 (6) (4))) (0 (0 (4)) (0 (4) (1))))
               '(1 0 1 1 1 1 2 2 2 2))
          (valued-trees (append small-shapes large-shapes) (lambda () (between -20 20)))
          (valued-trees (append small-shapes large-shapes) (lambda () (between -1 1)))
          (valued-trees '((1 1) (2 2) (3 3) (4 4)) (lambda () (between 500 900)))
          (valued-trees '((1 1) (2 2) (3 3) (4 4)) (lambda () (between -900 -500)))
          (valued-trees '((2 2) (3 3) (4 4)) (lambda () (/ (between -8 8) 8.)))
          (map (lambda (height) (valued-tree (full-tree height) height)) '(3 4 4))
          (map (lambda (size depth)
                 (game `(othello-start ,size) 'othello-gc 'othello-end? 'piece-difference depth))
               '(4 8)
               '(5 3))))

;;; A tree in which nearly any order of children allows a cut-off, but only at one player's nodes.
;;; `sign` is 1 for MIN's and -1 for MAX's. The single moves above them spare a search that keeps
;;; no bound at its root, and those below spare one that evaluates children to sort them.
(define (prunable-tree sign bands)
  (let* ((leaf (lambda (value) `(0 (,(* sign value)))))
         (choice (cons 0 (map (lambda (band) (list 0 (leaf band) (leaf (+ band 1)))) bands))))
    (if (> sign 0) `(0 (0 ,choice)) `(0 ,choice))))

(define (pruning-case sign bands)
  (let ((value (* sign (apply max bands)))
        (leaves (* 2 (length bands))))
    (verify `(let* ((leaf? ,leaf?)
                    (seen '())
                    (score (lambda (tree)
                             (if (leaf? tree) (set! seen (lset-adjoin equal? seen tree)))
                             (car tree)))
                    (result (ab-minimax ',(prunable-tree sign bands) cdr leaf? score 5)))
               (list 'value (car result) 'leaves (length seen)))
            (lambda (result)
              (let ((right? (and (pair? result) (real? (cadr result)) (= (cadr result) value))))
                (or (and right? (< 0 (cadddr result) leaves))
                    (wrong (string "the value " value ", from fewer than " leaves " leaves")
                           (if right?
                               "The search evaluated every leaf: nothing was cut off."
                               "The value is wrong."))))))))

(define (pruning-check title sign)
  (check title 4
    (at-least 1/2)
    (pruning-case sign '(30 10 50 20 40))
    (pruning-case sign '(70 90 50 80 60))))

(problem 'ab-minimax 20
  (check "gives the unpruned value" 8 (search-cases 'ab-minimax cut-off-games judge-value))
  (check "gives a legal line that reaches the value" 4
    (search-cases 'ab-minimax cut-off-games judge-line))
  (pruning-check "cuts off at MIN's nodes" 1)
  (pruning-check "cuts off at MAX's nodes" -1))


;;;; othello-eval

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
