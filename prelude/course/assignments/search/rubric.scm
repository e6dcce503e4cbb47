;;;; The rubric for the minimax, coin-strip and Othello assignment.
;;;;
;;;; In a quoted call, the problem's own procedure is the student's and every other name is ours.
;;;; `random` is seeded, so every submission meets the same cases. The fixed cases catch the known
;;;; mistakes under any seed, and the random ones those that nobody has thought of.

(define (between low high) (+ low (random (+ (- high low) 1))))
(define (several count make) (map (lambda (index) (make)) (iota count)))

;;; A tree is a leaf or a list of trees. `(width)` gives each node's number of children, and one
;;; node in `early` is a leaf above the last level.
(define (random-tree height width early leaf)
  (let grow ((left height))
    (if (or (= left 0) (and early (< left height) (= (random early) 0)))
        (leaf)
        (let more ((count (width)))
          (if (= count 0) '() (cons (grow (- left 1)) (more (- count 1))))))))

(define (up-to most) (lambda () (between 1 most)))

;;; The tree below so many forced moves.
(define (hung tree moves)
  (if (= moves 0) tree (hung (list tree) (- moves 1))))

;;; `width` moves, all to `bad` but the one at `index`.
(define (one-good-move width index good bad)
  (map (lambda (each) (if (= each index) (good) (bad))) (iota width)))

;;; The widths and places for one good move. A search that drops a child drops the first or last.
(define (needles)
  (let ((width (between 9 30)))
    `((3 0) (3 1) (3 2) (4 1) (4 2) (,width ,(random width)) (12 11) (70 0) (70 69))))

;;; Wide choices further down, and a very wide one: each is (width index forced-moves).
(define far-needles '((20 19 3) (20 0 4) (20 19 4) (20 19 5) (260 259 0)))


;;;; minimax

(define names 0)
(define (new-name) (set! names (+ names 1)) names)

(define (nim piles) `(minimax ',piles nim-gc nim-end?))
(define (coin-strip coins) `(minimax ',coins coin-gc coin-end?))
(define (named-tree tree) `(minimax ',tree tree-gc tree-end?))

;;; The game is over at 0, although there is still a move.
(define (countdown number) `(minimax ,number (lambda (n) (list (- n 1))) zero?))

(define (one-winning-move width index moves)
  (named-tree (hung (one-good-move width index new-name (lambda () (list (new-name)))) moves)))

(define whole-games
  (let ((long (between 260 300)))
    (append
     (map nim '((0) (1) (2) (3) (4) (5) (6) (7) (1 1) (1 2) (2 2) (3 1) (2 4) (1 1 1) (1 2 2)))
     (map coin-strip '((1 2) (4) (2 4) (2 5) (3 4) (1 4 6) (2 3 5) (2 3 4 6)))
     (several 3 (lambda () (nim (list (between 1 2) (between 0 3) (between 0 1)))))
     (map (lambda (piles) `(minimax ',piles nim-gc (lambda (piles) (< (apply + piles) 2))))
          '((1) (2) (4) (2 3)))
     (map (lambda (number)
            `(minimax ,number (lambda (n) (list (quotient n 2) (quotient n 3))) zero?))
          (list (between 5 20) (between 21 60)))
     (map (lambda (height) (named-tree (random-tree height (up-to 3) 5 new-name)))
          '(2 2 3 3 3 3 4 4 4 4 5 5 5 6 6 7))
     (append-map (lambda (needle)
                   (map (lambda (moves) (one-winning-move (car needle) (cadr needle) moves))
                        '(0 1 2)))
                 (needles))
     (map (lambda (needle) (apply one-winning-move needle)) far-needles)
     (map countdown (list 0 1 2 long (+ long 1)))
     (list (coin-strip '(3 5 6)) (nim '(2 3 2))))))

(problem 'minimax 20
  (check "gives the value to MAX" 8 (examine 'value whole-games))
  (check "gives the final node of a legal game" 6 (examine 'line whole-games))
  (check "gives a game of best moves" 6 (examine 'best-moves whole-games)))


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

(define (coin-checks make-case)
  (list (check "handles three coins" 8 (map make-case (filter three-coins? short-strips)))
        (check "handles any number of coins" 8 (map make-case (remove three-coins? short-strips)))
        (check "handles long strips" 4 (map make-case long-strips))))

(define (coin-end-case coins)
  (let ((over? (coin-end? coins)))
    (within-steps 500000
      (verify `(coin-end? ',coins)
              (lambda (result)
                (or (eq? (and result #t) over?)
                    (wrong over? (if over?
                                     "No coin can move."
                                     (string "There is still a move, to "
                                             (car (coin-gc coins)) ".")))))))))

(define (coin-gc-case coins)
  (within-steps 1000000 (verify `(coin-gc ',coins) (judge-coin-children coins))))

(problem 'coin-end? 20 (relies-on 'coin-gc) (coin-checks coin-end-case))
(problem 'coin-gc 20 (relies-on 'coin-end?) (coin-checks coin-gc-case))


;;;; ab-minimax
;;;;
;;;; Values stay within 990 of zero, so that 999 will do for infinity. Fractions are in halves,
;;;; quarters and so on, which `max` does not spoil when it makes them inexact.

(define (scored tree depth) `(ab-minimax ',tree tree-gc tree-end? tree-eval ,depth))

;;; The same choices with the children in the other order, and with the players' parts exchanged.
(define (four-ways tree depth)
  (define (mirrored tree) (if (pair? tree) (reverse (map mirrored tree)) tree))
  (define (negated tree) (if (pair? tree) (map negated tree) (- tree)))
  (let ((exchanged (list (negated tree))))
    (list (scored tree depth) (scored (mirrored tree) depth)
          (scored exchanged (+ depth 1)) (scored (mirrored exchanged) (+ depth 1)))))

(define (all-four-ways depth . trees)
  (append-map (lambda (tree) (four-ways tree depth)) trees))

;;; Each shape is (height-of-tree depth-of-search).
(define (random-games shapes low high scale)
  (map (lambda (shape)
         (scored (random-tree (car shape) (up-to 3) 7 (lambda () (* scale (between low high))))
                 (cadr shape)))
       shapes))

(define shapes '((2 1) (2 2) (3 2) (3 3) (3 3) (3 5) (4 3) (4 4) (4 4) (5 4) (5 5) (5 5) (6 5) (6 6)))
(define few-shapes '((2 2) (3 3) (4 3) (4 4) (5 5)))

;;; A tree in which no two leaves are equal. They stay within 99 of zero.
(define (unequal-tree height width early scale)
  (let ((leaves (list->vector (iota 199 -99)))
        (left 199))
    (random-tree height width early
                 (lambda ()
                   (let* ((index (random left))
                          (leaf (vector-ref leaves index)))
                     (set! left (- left 1))
                     (vector-set! leaves index (vector-ref leaves left))
                     (* scale leaf))))))

(define (even-games height width count depth)
  (several count (lambda () (scored (unequal-tree height (lambda () width) #f 1) depth))))

;;; Plain games on which a search that cuts off too much gives the wrong value.
(define cutting-games
  (append (all-four-ways 9 '((5 6) (2 7)) '((5 6) (8 7 9)) '((5 6) (8 2 9) (7 10)))
          (even-games 3 3 2 9)
          (even-games 4 2 3 9)))

;;; Each allows a cut-off of one kind. They have no ties, since to cut on a tie is a free choice.
(define prunable-games
  (append cutting-games
          (all-four-ways 2
            '(5 (2 7))
            '((5) (7 2 8))
            '((-5) (-7 -2))
            '((5/4) (9/8 3/2))
            '((9) (2) (5 10))
            '((1) (9) (5 10)))
          (all-four-ways 3 '(5 ((2) 7)) '(((5)) ((2) (7))) '(((5)) ((1 2) (7 8))))
          (all-four-ways 4
            '(5 (((2 7))))
            '((((5))) (((2 7))))
            '((((9))) (((1) (5 10))))
            '((((5) (2 7)))))
          (all-four-ways 6 '((((((5))))) (((((2 7)))))) '((((((5) (2 7)))))))
          (even-games 2 10 2 2)
          (even-games 3 4 2 3)
          (even-games 4 3 4 4)
          (even-games 5 2 6 5)
          (even-games 7 2 3 7)
          (several 10 (lambda () (scored (unequal-tree 4 (up-to 3) 5 1/8) 4)))))

;;; Nim with made-up scores, in which many lines of play meet again.
(define (scored-nim piles depth)
  `(ab-minimax ',piles nim-gc nim-end?
               (lambda (piles) (- (modulo (apply + (map * piles ',(several 3 (up-to 40)))) 11) 5))
               ,depth))

(define (one-best-move width index moves)
  (let ((row (one-good-move width index (lambda () 60) (up-to 50))))
    (scored (hung (if (even? moves) row (map - row)) moves) (+ moves 1))))

(define depth-limited-games
  (let ((long (between 105 125)))
    (append
     (map scored '(5 -5 5 (3) (1 2) (1 2) (2 1) ((2 1)) ((2 1)) ((1 2)) (((1 2))) (((1 2))))
          '(0 0 1 1 0 1 1 1 2 100 2 3))
     ;; Ties, where a branch that is cut off can pass for the best.
     (all-four-ways 2 '((3 4) (3 -100)) '(3 (3 1) 3) '(3 (2)) '((3) (4 3 1)) '(0 (0 -1)))
     (all-four-ways 4 '(3 (((3 1)))) '(3 ((3) (1))) '(((3 (3 1)))) '(3 (5 (1 (3 1))))
                    '(((3)) (3 1)))
     (all-four-ways 8 (hung '(3 (3 1)) 4) (hung '(3 (3 1)) 6))
     ;; Large values, and values that are close.
     (all-four-ways 2 '(-990 -980) '(990 980) '((-990 -985) (-980 -970)) '((980 990) (985 989))
                    '(1/2 (513/1024 3/4)) '(.5 (.625 .25)) '(-1/4 (-1/8 1/8)) '(3 (4 5))
                    '(0 1e-9) '(0 (1e-9 -1)) '(1 10 50 64 99 100 500 900 990))
     ;; The best move looks the worst.
     (all-four-ways 2 (append (map (lambda (guess) (list guess (- guess))) (iota 24 2)) '(1)))
     prunable-games
     (random-games shapes -20 20 1)
     (random-games shapes -1 1 1)
     (random-games shapes 0 3 1)
     (random-games few-shapes 500 990 1)
     (random-games few-shapes -990 -500 1)
     (random-games few-shapes -8 8 .125)
     (random-games few-shapes -8 8 1/8)
     ;; A list of three is over, although it has children.
     (map (lambda (tree)
            `(ab-minimax ',tree tree-gc (lambda (tree) (or (tree-end? tree) (= (length tree) 3)))
                         tree-eval 5))
          '((1 2 3) ((2 1 3)) (((2 3 1))) (0 (5 (2 9 9)))))
     (append-map (lambda (needle)
                   (map (lambda (moves) (one-best-move (car needle) (cadr needle) moves)) '(0 1)))
                 (needles))
     (map (lambda (needle) (apply one-best-move needle)) far-needles)
     ;; A choice at the last move of a long search, or just beyond it.
     (append-map (lambda (moves)
                   (let ((tree (hung '(2 3 1) moves)))
                     (list (scored tree moves) (scored tree (+ moves 1)))))
                 (list 3 4 5 6 7 8 long (+ long 1)))
     (map scored-nim '((2 1) (2 2) (3 2) (2 2 2) (3 2 2) (3 3 2)) '(3 3 4 4 4 5))
     '((ab-minimax (othello-start 4) othello-gc othello-end? piece-difference 5)
       (ab-minimax (othello-start 8) othello-gc othello-end? piece-difference 3)))))

(define (pruning-check title demand)
  (check title 4 (examine 'value cutting-games) (examine demand prunable-games)))

(problem 'ab-minimax 20
  (check "gives the unpruned value" 8 (examine 'value depth-limited-games))
  (check "gives a line of best moves" 4 (examine 'best-moves depth-limited-games))
  (pruning-check "cuts off at MIN's nodes" 'cuts-at-min)
  (pruning-check "cuts off at MAX's nodes" 'cuts-at-max))

(load "othello-eval.scm")
