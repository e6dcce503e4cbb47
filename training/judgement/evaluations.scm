;;;; Othello evaluations of the kinds that students hand in, good and bad. Each is a name, with
;;;; a procedure of a board and `max-player`.

(define (lead measure board me) (- (measure board me) (measure board (opponent me))))
(define (pieces board me) (piece-difference board me))
(define (moves board player) (length (legal-moves board player)))
(define (mobility board me) (lead moves board me))

;;; The sum of the weights of my squares, less `against` times that of the opponent's.
;;; `quarter` is the top left of a symmetrical table.
(define (weighted quarter #!optional against)
  (define (mirrored items) (append items (reverse items)))
  (let ((table (mirrored (map mirrored quarter)))
        (against (if (default-object? against) 1 against)))
    (lambda (board me)
      (do ((rows (cdr board) (cdr rows))
           (table table (cdr table))
           (sum 0 (do ((row (car rows) (cdr row))
                       (weights (car table) (cdr weights))
                       (sum sum (cond ((eq? (car row) me) (+ sum (car weights)))
                                      ((eq? (car row) '-) sum)
                                      (else (- sum (* against (car weights)))))))
                      ((null? row) sum))))
          ((null? rows) sum)))))

(define (rings corner beside diagonal edge inner)
  `((,corner ,beside ,edge ,edge)
    (,beside ,diagonal ,inner ,inner)
    (,edge ,inner ,inner ,inner)
    (,edge ,inner ,inner ,inner)))

(define corners (weighted (rings 1 0 0 0 0)))
(define edges (weighted (rings 0 1 0 1 0)))
(define steep-quarter '((120 -20 20 5) (-20 -40 -5 -5) (20 -5 15 3) (5 -5 3 3)))
(define steep-table (weighted steep-quarter))

(define (mobility-ratio board me)
  (let ((mine (moves board me)) (theirs (moves board (opponent me))))
    (/ (- mine theirs) (+ mine theirs 1.))))

;;; My pieces that have an empty square beside them in their row, less the opponent's.
(define (frontier board me)
  (define (exposed board player)
    (define (meet? a b) (and (eq? a player) (eq? b '-)))
    (apply + (map (lambda (row) (count (lambda (a b) (or (meet? a b) (meet? b a))) row (cdr row)))
                  (cdr board))))
  (lead exposed board me))

;;; (sum weight measure weight measure ...)
(define (sum . terms)
  (lambda (board me)
    (do ((terms terms (cddr terms))
         (total 0 (+ total (* (car terms) ((cadr terms) board me)))))
        ((null? terms) total))))

;;; A finished game is worth `factor` times the lead in pieces.
(define (ending factor evaluation)
  (lambda (board me)
    (if (othello-end? board) (* factor (pieces board me)) (evaluation board me))))

(define (by-stage early late)
  (lambda (board me)
    ((if (< (+ (count-pieces board 'x) (count-pieces board 'o)) 50) early late) board me)))

(define corners-and-mobility (sum 30 corners 3 mobility))

;;; The rubric's pairs are chosen with the help of these.
(define panel
  `(("corners and mobility" ,corners-and-mobility)
    ("corners and much mobility" ,(ending 1000 (sum 3 corners 1 mobility)))
    ("corners, mobility and pieces" ,(ending 1000 (sum 25 corners 5 mobility 1 pieces)))
    ("few pieces early, many late"
     ,(by-stage (sum 100 corners 5 mobility -1 pieces) (sum 10 corners 1 pieces)))
    ("corners and own mobility" ,(sum 10 corners 1 moves))
    ("corners and frontier" ,(ending 1000 (sum 10 corners -1 frontier)))
    ("ratios" ,(ending 1000 (sum 1/4 corners 1 mobility-ratio 1/64 pieces)))
    ("steep table" ,steep-table)
    ("gentle table" ,(weighted '((4 -3 2 2) (-3 -4 -1 -1) (2 -1 1 0) (2 -1 0 1))))
    ("table with a negative middle" ,(weighted (rings 100 -20 -50 8 -1)))
    ("table of positive weights" ,(weighted (rings 10 3 1 3 1)))
    ("table of 4, 2 and 1" ,(weighted (rings 4 2 1 2 1)))
    ("table with rich edges" ,(weighted (rings 50 5 -10 5 1)))
    ("table of own pieces only" ,(weighted steep-quarter 0))
    ("table and mobility" ,(sum 1 steep-table 10 mobility))
    ("table and noise" ,(lambda (board me) (+ (steep-table board me) (random 10))))
    ("corners" ,(ending 1000 corners))
    ("mobility" ,(ending 1000 mobility))
    ("pieces, a corner as 25" ,(sum 1 pieces 24 corners))
    ("pieces, a corner as 5" ,(sum 1 pieces 4 corners))
    ("pieces, a corner as 2" ,(sum 1 pieces 1 corners))
    ("pieces and mobility" ,(sum 1 pieces 1 mobility))
    ("pieces and edges" ,(sum 1 pieces 1 edges))
    ("piece-difference" ,pieces)
    ("pieces, then corners" ,(sum 10 pieces 1 corners))
    ("pieces and noise" ,(lambda (board me) (+ (pieces board me) (random 5))))
    ("share of the pieces"
     ,(lambda (board me)
        (/ (count-pieces board me) (+ (count-pieces board 'x) (count-pieces board 'o)))))
    ("fewest pieces" ,(ending 1000 (sum -1 pieces)))
    ("corners backwards" ,(ending 1000 (sum 1 pieces -5 corners 3 mobility)))
    ("table with corners backwards" ,(sum 1 steep-table -240 corners))
    ("mobility backwards" ,(ending 1000 (sum 1 pieces -3 mobility)))
    ("corners, with mobility backwards" ,(ending 1000 (sum 30 corners -3 mobility)))
    ("table backwards" ,(ending 1000 (sum -1 steep-table)))
    ("edges" ,(ending 1000 edges))
    ("prefers a lost game" ,(ending -1000 corners-and-mobility))
    ("always X's view" ,(lambda (board me) (steep-table board 'x)))
    ("constant" ,(lambda (board me) 0))
    ("random" ,(lambda (board me) (random 100)))))

;;; My pieces in an unbroken run along an edge from a corner of mine, less the opponent's.
(define (anchored board me)
  (define (run squares player)
    (length (take-while (lambda (piece) (eq? piece player)) squares)))
  (let ((rows (cdr board)))
    (apply + (map (lambda (edge)
                    (lead (lambda (edge player) (+ (run edge player) (run (reverse edge) player)))
                          edge me))
                  (list (first rows) (last rows) (map first rows) (map last rows))))))

(define x-squares (weighted (rings 0 0 1 0 0)))
(define middle (weighted '((0 0 0 0) (0 0 0 0) (0 0 1 1) (0 0 1 1))))

(define (percentage measure)
  (lambda (board me)
    (let ((mine (measure board me)) (theirs (measure board (opponent me))))
      (if (= mine theirs 0) 0 (/ (* 100. (- mine theirs)) (+ mine theirs))))))

;;; These had no part in that choice, and so test it.
(define held-out
  `(("table of 99, -8 and -24" ,(weighted '((99 -8 8 6) (-8 -24 -4 -3) (8 -4 7 4) (6 -3 4 0))))
    ("table of 20, -3 and -7" ,(weighted '((20 -3 11 8) (-3 -7 -4 1) (11 -4 2 2) (8 1 2 -3))))
    ("table of 100, -25 and 10"
     ,(weighted '((100 -25 10 5) (-25 -25 2 2) (10 2 5 1) (5 2 1 2))))
    ("table of 5, 3 and 1" ,(weighted (rings 5 3 1 3 1)))
    ("table of 10, -1 and 1" ,(weighted (rings 10 -1 -1 1 1)))
    ("pieces, a corner as 10" ,(sum 1 pieces 9 corners))
    ("pieces, a corner as 3" ,(sum 1 pieces 2 corners))
    ("corners less X-squares" ,(sum 3 corners -1 x-squares))
    ("anchored edges and mobility" ,(sum 4 anchored 1 mobility))
    ("percentages" ,(sum 1 (percentage count-pieces) 2 (percentage moves) 50 corners))
    ("corners and mobility alike" ,(sum 1 corners 1 mobility))
    ("the sample, scaled and shifted" ,(sum 1/3 pieces 1 (lambda (board me) 500)))
    ("own pieces" ,count-pieces)
    ("the sample, with a bonus for a win" ,(ending 1000 pieces))
    ("the sample, cubed" ,(lambda (board me) (expt (pieces board me) 3)))
    ("pieces and the middle" ,(sum 1 pieces 2 middle))
    ("pieces and X-squares" ,(sum 1 pieces 5 x-squares))
    ("mobility, with corners backwards" ,(ending 1000 (sum -1 corners 1 mobility)))
    ("table of 99, with corners of -9"
     ,(ending 1000 (weighted '((-9 -8 8 6) (-8 -24 -4 -3) (8 -4 7 4) (6 -3 4 0)))))))

(define evaluations (append panel held-out))
