;;;; The rubric for the minimax, coin-strip and Othello assignment.
;;;;
;;;; In a quoted call, the problem's own procedure is the student's and every other name is ours.
;;;; The cases are the same under every seed, and so are the marks.
;;;;
;;;; The handout is all that a student was told. So an ordinary case is one of its games, or a tree
;;;; of a usual size whose states are lists. All else is a `corner`.

(define (between low high) (+ low (fixed-random (+ (- high low) 1))))
(define (several count make) (map (lambda (index) (make)) (iota count)))

;;; A tree is a leaf or a list of trees. `(width)` gives each node's number of children, and one
;;; node in `early` is a leaf above the last level.
(define (random-tree height width early leaf)
  (let grow ((left height))
    (if (or (= left 0) (and early (< left height) (= (fixed-random early) 0)))
        (leaf)
        (several (width) (lambda () (grow (- left 1)))))))

(define (up-to most) (lambda () (between 1 most)))

(define (map-leaves change tree)
  (if (pair? tree) (map (lambda (child) (map-leaves change child)) tree) (change tree)))

;;; The same game with a list for every state.
(define (in-lists tree) (map-leaves (lambda (number) (list 'leaf number)) tree))

;;; The tree below so many forced moves.
(define (hung tree moves)
  (if (= moves 0) tree (hung (list tree) (- moves 1))))

;;; `width` moves, all to `bad` but the one at `index`.
(define (one-good-move width index good bad)
  (map (lambda (each) (if (= each index) (good) (bad))) (iota width)))

;;; Choices with one good move: each is (width index forced-moves). A search that drops a child
;;; drops the first or the last.
(define needles
  (append-map (lambda (moves)
                (map (lambda (place) (append place (list moves))) '((3 0) (3 1) (4 2) (12 11))))
              '(0 1 2 3)))

(define wide-needles '((70 0 0) (70 0 1) (70 69 1) (20 19 3) (20 0 4) (20 19 4) (260 259 0)))

;;; The cases for a demand. `corners` are lists of a description and calls.
(define (search-cases demand games corners)
  (cons (examine demand games)
        (map (lambda (kind) (corner (car kind) (examine demand (cdr kind)))) corners)))


;;;; minimax

(define names 0)
(define (new-name) (set! names (+ names 1)) names)

(define (nim piles) `(minimax ',piles nim-gc nim-end?))
(define (coin-strip coins) `(minimax ',coins coin-gc coin-end?))
(define (named-tree tree) `(minimax ',(in-lists tree) tree-gc tree-end?))

(define (countdown moves)
  `(minimax '(,moves) (lambda (s) (if (= (car s) 0) '() (list (list (- (car s) 1))))) nim-end?))

(define (one-winning-move needle)
  (named-tree (hung (one-good-move (first needle) (second needle) new-name
                                   (lambda () (list (new-name))))
                    (third needle))))

(define whole-games
  (append
   (map nim '((1) (2) (3) (4) (5) (6) (7) (1 1) (1 2) (2 2) (3 1) (2 4) (1 1 1) (1 2 2) (2 0 1)))
   (map coin-strip '((4) (2 4) (2 5) (3 4) (1 4 6) (2 3 5) (2 3 4 6)))
   (map (lambda (height) (named-tree (random-tree height (up-to 3) 5 new-name)))
        '(2 2 3 3 3 3 4 4 4 4 5 5 5 6 6 7))
   (map one-winning-move needles)
   (list (countdown 15) (countdown 16) (coin-strip '(3 5 6)) (nim '(2 3 2)))))

(define whole-corners
  `(("a game that is over at the start" ,(nim '(0)) ,(nim '(0 0 0)) ,(coin-strip '(1 2)))
    ("a finished state that has moves"
     ,@(map (lambda (piles) `(minimax ',piles nim-gc (lambda (piles) (< (apply + piles) 2))))
            '((2) (4) (2 3))))
    ("states that are not lists"
     (minimax '((a) b (c (d))) tree-gc tree-end?)
     ,@(map (lambda (number)
              `(minimax ,number (lambda (n) (delete n (list (quotient n 2) (quotient n 3)))) zero?))
            '(2 7 13 47)))
    ("a very wide node" ,@(map one-winning-move wide-needles))
    ("a game of over 100 moves" ,(countdown 280) ,(countdown 281))))

(problem 'minimax 20
  (check "gives the value to MAX" 8 (search-cases 'value whole-games whole-corners))
  (check "gives the final node of a legal game" 6
    (search-cases 'legal-line whole-games whole-corners))
  (check "gives a game of best moves" 6 (search-cases 'best-line whole-games whole-corners)))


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
        (let ((box (+ box 1 (fixed-random (+ widest 1)))))
          (cons box (place (- left 1) box))))))

;;; The finished strip, and each strip that has one empty box among its coins.
(define (nearly-finished count)
  (map (lambda (gap) (delete gap (iota (+ count 1) 1))) (iota (+ count 1) 1)))

(define short-strips (delete '() (subsets (iota 6 1))))
(define (three-coins? coins) (= (length coins) 3))

(define long-strips
  (append (append-map nearly-finished '(7 10))
          (several 12 (lambda () (random-strip (between 2 9) (between 1 6))))))

(define huge-strips (list (iota 25 1) (iota 25 2) '(150) '(1 2 50)))

;;; `(make-case coins)` gives a case.
(define (coin-checks make-case)
  (list (check "handles three coins" 8 (map make-case (filter three-coins? short-strips)))
        (check "handles any number of coins" 8 (map make-case (remove three-coins? short-strips)))
        (check "handles long strips" 4
          (map make-case long-strips)
          (corner "a very long strip" (map make-case huge-strips)))))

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

;;; A search never asks for the children of a finished game.
(define (coin-gc-case coins)
  (let ((made (within-steps 1000000 (verify `(coin-gc ',coins) (judge-coin-children coins)))))
    (if (coin-end? coins) (corner "a game that is over" made) made)))

(problem 'coin-end? 20 (relies-on 'coin-gc) (coin-checks coin-end-case))
(problem 'coin-gc 20 (relies-on 'coin-end?) (coin-checks coin-gc-case))


;;;; ab-minimax
;;;;
;;;; Ordinary values are whole, and within 50 of zero. Large ones stay within 990, so that 999 will
;;;; do for infinity unless the student's own evaluation passes it. Fractions are in halves,
;;;; quarters and so on, which `max` does not spoil when it makes them inexact.

(define (scored tree depth) `(ab-minimax ',(in-lists tree) tree-gc tree-end? tree-eval ,depth))

;;; The same choices with the players' parts exchanged.
(define (exchanged tree) (list (map-leaves - tree)))

;;; Each tree for either player, with its children in either order.
(define (four-ways depth . trees)
  (define (mirrored tree) (if (pair? tree) (reverse (map mirrored tree)) tree))
  (append-map (lambda (tree) (list (scored tree depth) (scored (exchanged tree) (+ depth 1))))
              (delete-duplicates (append trees (map mirrored trees)))))

;;; Each shape is (height-of-tree depth-of-search).
(define (random-games shapes low high scale)
  (map (lambda (shape)
         (scored (random-tree (car shape) (up-to 3) 7 (lambda () (* scale (between low high))))
                 (cadr shape)))
       shapes))

(define shapes '((2 1) (2 2) (3 2) (3 3) (3 5) (4 3) (4 4) (4 4) (5 4) (5 5) (6 5) (6 6)))
(define few-shapes '((2 2) (3 3) (4 3) (4 4)))

;;; A tree in which no two leaves are equal.
(define (unequal-tree height width early)
  (let ((leaves (iota 101 -50)))
    (random-tree height width early
                 (lambda ()
                   (let ((leaf (list-ref leaves (fixed-random (length leaves)))))
                     (set! leaves (delete leaf leaves))
                     leaf)))))

(define (even-games height width count depth)
  (several count (lambda () (scored (unequal-tree height (lambda () width) #f) depth))))

;;; The tree with three forced moves after each leaf. A search that stops among those gets the right
;;; value, even if it is wrong about the depth or about finished games.
(define (drawn-out tree) (map-leaves (lambda (leaf) (hung leaf 3)) tree))

;;; Plain games on which a search that cuts off too much gives the wrong value.
(define cutting-games
  (append (apply four-ways 3 (map drawn-out '(((5 6) (2 7)) ((5 6) (8 2 9) (7 10)))))
          (four-ways 5 (drawn-out '((((5 6)) ((8 9) (7 4))) (((1 2) (3 10))))))))

;;; Each allows MIN a cut-off on the bound of a parent that is not the root. The last does so even
;;; if the moves are sorted.
(define plain-cuts
  (map (lambda (tree) (hung tree 2))
       `((5 (2 7)) ((7 2) 5) ,(drawn-out '((5) (7 2 8)))
         (((20 19)) ((15 14) (13 12)) ((10 30))))))

(define cuts-at-min (map scored plain-cuts '(4 4 5 5)))
(define cuts-at-max (map scored (map exchanged plain-cuts) '(5 5 6 6)))

;;; Each allows a cut-off of one kind. They have no ties, since to cut on a tie is a free choice.
(define prunable-games
  (append cutting-games cuts-at-min cuts-at-max
          (four-ways 2 '(5 (2 7)) '((-5) (-7 -2)) '((9) (2) (5 10)) '((1) (9) (5 10)))
          (four-ways 3 '(5 ((2) 7)) '(((5)) ((1 2) (7 8))))
          (four-ways 4 '(5 (((2 7)))) '((((9))) (((1) (5 10)))) '(3 ((1 (2 4)))))
          (four-ways 6 '((((((5))))) (((((2 7)))))) '((((((5) (2 7)))))))
          (even-games 2 10 1 2)
          (even-games 3 4 2 3)
          (even-games 4 2 2 4)
          (even-games 4 3 2 4)
          (even-games 5 2 4 5)
          (even-games 6 2 2 6)
          (several 8 (lambda () (scored (unequal-tree 4 (up-to 3) 5) 4)))))

;;; Nim with made-up scores, in which many lines of play meet again.
(define (scored-nim piles depth)
  `(ab-minimax ',piles nim-gc nim-end?
               (lambda (piles) (- (modulo (apply + (map * piles ',(several 3 (up-to 40)))) 11) 5))
               ,depth))

;;; `spare` is the depth that is left over at the leaves.
(define (one-best-move needle spare)
  (let ((row (one-good-move (first needle) (second needle) (lambda () 50) (up-to 40)))
        (moves (third needle)))
    (scored (hung (if (even? moves) row (map - row)) moves) (+ moves 1 spare))))

;;; The best of so many moves is the one that looks the worst.
(define (deceptive width)
  (append (map (lambda (guess) (list guess (- guess))) (iota (- width 1) 2)) '(1)))

;;; A choice at the last move of a long search, or just beyond it.
(define (at-the-horizon moves)
  (let ((tree (hung '(2 3 1) moves)))
    (list (scored tree moves) (scored tree (+ moves 1)))))

(define depth-limited-games
  (append
   (map scored '((3) (1 2) (2 1) (-1 -2) ((2 1)) ((2 1)) ((1 2)) (((1 2))) (((1 2))))
        '(1 1 1 1 1 2 20 2 3))
   ;; Ties, where a branch that is cut off can pass for the best.
   (four-ways 2 '((3 4) (3 -50)) '(3 (3 1) 3) '(3 (2)) '((3) (4 3 1)) '(0 (0 -1)) '(3 (4 5)))
   (four-ways 4 '(3 (((3 1)))) '(3 ((3) (1))) '(((3 (3 1)))) '(3 (5 (1 (3 1)))) '(((3)) (3 1)))
   (four-ways 8 (hung '(3 (3 1)) 6))
   ;; A search may stop at a value that it takes for a win, or drop children when it has far to go.
   (four-ways 1 '(-1 0 1 2 10 50))
   (append-map (lambda (depth) (four-ways depth (deceptive 12))) '(2 9))
   (append-map (lambda (depth) (list-head (four-ways depth (deceptive 12)) 2)) '(3 5))
   (map (lambda (needle) (one-best-move needle 0)) needles)
   (map (lambda (needle) (one-best-move needle 7)) (list-head needles 12))
   ;; One state comes twice: with less depth left, with the other to move, or after a cut-off.
   (append-map (lambda (moves)
                 (let ((state (hung '(3 1 5) moves)))
                   (four-ways (+ moves 3) (list state (hung state 2)))))
               '(0 1 2 3 4))
   (four-ways 3 '((1 2) ((1 2))) '((0 (1 2)) ((1 2))))
   (four-ways 6 '(((5 (((4 1)))) 0) (((((4 1)))))))
   prunable-games
   (random-games shapes -20 20 1)
   (random-games shapes -1 1 1)
   (random-games few-shapes 0 3 1)
   (append-map at-the-horizon '(3 4 5 6 7 8))
   ;; One start with two evaluations, for a search that remembers the first.
   '((ab-minimax '(2) nim-gc nim-end? car 1) (ab-minimax '(2) nim-gc nim-end? (lambda (s) 7) 1))
   (map scored-nim '((2 1) (2 2) (3 2) (5) (4 3) (2 2 2)) '(3 3 4 4 5 4))
   '((ab-minimax (othello-start 4) othello-gc othello-end? piece-difference 5)
     (ab-minimax (othello-start 8) othello-gc othello-end? piece-difference 2)
     (ab-minimax (othello-start 8) othello-gc othello-end? piece-difference 3))))

(define depth-limited-corners
  `(("a game that is over at the start" ,(scored 5 1) ,(scored -5 2))
    ("a depth of 0" ,(scored '(1 2) 0) ,(scored '((-3) 2) 0))
    ("a finished state that has moves"
     ,@(map (lambda (piles)
              `(ab-minimax ',piles nim-gc (lambda (piles) (< (apply + piles) 3)) car 5))
            '((3) (4) (5) (2 3))))
    ("states that are not lists" (ab-minimax '((3 4) (2 (6 5))) tree-gc tree-end? tree-eval 3))
    ("a very wide node" ,@(list-head (four-ways 2 (deceptive 25)) 2)
                        ,@(map (lambda (needle) (one-best-move needle 0)) wide-needles))
    ("a search of over 100 moves" ,@(at-the-horizon 110))
    ("large values"
     ,@(four-ways 2 '(-990 -980) '(990 980) '((-990 -985) (-980 -970)) '((980 990) (985 989))
                  '(1 10 50 64 99 100 500 900 990))
     ,@(random-games few-shapes 500 990 1)
     ,@(random-games few-shapes -990 -500 1))
    ("values that are close together"
     ,@(four-ways 2 '(1/2 (513/1024 3/4)) '(.5 (.625 .25)) '(-1/4 (-1/8 1/8)) '(0 1e-9)
                  '(0 (1e-9 -1)))
     ,@(random-games few-shapes -8 8 .125)
     ,@(random-games few-shapes -8 8 1/8))))

;;; Boards that X has all but won, or has won, where an evaluation is at its most extreme.
(define extreme-boards
  '("xxxxxxxx xxxxxxxx xxxxxxxx xxxxxxxx xxxxxxxx xxxxxxxx xxxxxxxx xxxxxxxo"
    "xxxxxxxx xxxxxxxx xxxxxxxx xxxoxxxx xxxxoxxx xxxxxxxx xxxxxxxx xxxxxxxx"
    "xxxxxxxx x------x x-oooo-x x-oxxo-x x-oxxo-x x-oooo-x x------x xxxxxxxx"
    "x------x -------- --oooo-- --oxxo-- --oxxo-- --oooo-- -------- x------x"
    "xxxxxxxx xxxxxxxx xxxxxxxx xxxxxxxx xxxxxxxx xxxxxxxx xxxxxxo- xxxxxxxx"))

;;; A search must cope with the values of the evaluation that is handed in with it.
(define (with-own-evaluation demand)
  (define (cases scores)
    (and (every (lambda (score) (and (real? score) (= score score))) scores)
         (let* ((rising (sort (delete-duplicates scores) <))
                (low (first rising))
                (high (last rising)))
           (corner (string "values from " low " to " high ", which your othello-eval gives")
                   (examine demand (map scored `((,low) ((,high)) ,rising (,(reverse rising)))
                                        '(1 2 1 2)))))))
  (corner (follow-up 'othello-eval
                     `(append-map (lambda (squares)
                                    (map (lambda (board player)
                                           (if (procedure-of-arity? othello-eval 2)
                                               (othello-eval board player)
                                               (* (if (eq? player 'x) 1 -1) (othello-eval board))))
                                         (make-list 2 (string->board squares 'x))
                                         '(x o)))
                                  ',extreme-boards)
                     cases)))

(define (depth-limited-cases demand)
  (search-cases demand depth-limited-games depth-limited-corners))

(define (pruning-check title weight . cases)
  (check title weight (examine 'enough-leaves cutting-games) cases))

(problem 'ab-minimax 20
  (check "gives the unpruned value" 4 (depth-limited-cases 'value) (with-own-evaluation 'value))
  (check "gives the final node of a legal line" 2 (depth-limited-cases 'legal-line))
  (check "gives a line of best moves" 4
    (depth-limited-cases 'best-line)
    (with-own-evaluation 'best-line))
  (pruning-check "cuts off at MIN's nodes" 3 (examine 'cuts-at-min cuts-at-min))
  (pruning-check "cuts off at MAX's nodes" 3 (examine 'cuts-at-max cuts-at-max))
  (pruning-check "cuts off wherever alpha and beta allow" 4
    (examine 'cuts-at-min prunable-games)
    (examine 'cuts-at-max prunable-games)))

(load "othello-eval.scm")
