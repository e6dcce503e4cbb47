;;;; The checks of othello-eval. They compare its scores of stored boards, so that its scale and
;;;; offset do not matter. docs/othello.md says how the boards and the shares were chosen.

(load "othello-positions.scm")

(define (number-to-compare? value) (and (real? value) (= value value)))

(define (colours-swapped squares)
  (string-map (lambda (square) (case square ((#\X) #\O) ((#\O) #\X) (else square))) squares))

;;; The checks for an evaluation that takes `max-player`, or for one of the board alone, which
;;; gives X's view.
(define (evaluation-checks takes-player?)
  (define (scoring squares mover player)
    `(othello-eval (string->board ,squares ',mover) ,@(if takes-player? `(',player) '())))

  (define (number-cases board)
    (map (lambda (player)
           (verify (scoring (second board) (first board) player)
                   (lambda (result) (or (number-to-compare? result) (wrong "a real number")))))
         (if takes-player? '(x o) '(x))))

  ;; `(reason player)` says why the first board of each pair is the better one for that player.
  (define (comparisons pairs may-tie? reason)
    (define (comparison player mover better #!optional worse)
      (let ((rises? (or takes-player? (eq? player 'x)))
            (worse (if (default-object? worse) (colours-swapped better) worse)))
        (verify `(list ,(scoring better mover player) ,(scoring worse mover player))
                (lambda (scores)
                  (or (and (list? scores)
                           (every number-to-compare? scores)
                           (apply (if may-tie? >= >) (if rises? scores (reverse scores))))
                      (wrong (string "two real numbers, the first "
                                     (cond ((not may-tie?) (if rises? "higher" "lower"))
                                           (rises? "no lower")
                                           (else "no higher")))
                             (reason (if (eq? player 'x) "X" "O"))))))))
    (map (lambda (pair) (apply comparison pair)) pairs))

  (define (corner-exchanges may-tie?)
    (comparisons corner-pairs may-tie?
      (lambda (player)
        (string "The boards differ in two pieces: on the first " player " has a corner, "
                "which can never be turned, and on the second an inner square."))))

  ;; `piece-difference` gets half of these right.
  (define judgements
    (list (comparisons corners-over-pieces-pairs #f
            (lambda (player)
              (string "The first board is far better for " player ", whose lead there is smaller "
                      "in pieces, but greater by three or more in corners.")))
          (comparisons mobility-pairs #f
            (lambda (player)
              (string "The first board is far better for " player ", whose lead there is greater "
                      "in corners and pieces, and by more than ten in legal moves.")))))

  (list
   (check "gives a real number, from the first move to the last" 2
     (map number-cases usual-boards)
     (corner "a player has no move" (map number-cases stuck-boards)))
   (check "puts a clearly won game above the lost one" 2
     (corner "a finished game"
       (comparisons finished-pairs #f
         (lambda (player)
           (string "Both games are over. " player " has won the first by 30 pieces or more, "
                   "and the second has the colours swapped.")))))
   (check "prefers the side that leads, and a corner to an inner square" 4
     (at-least 9/10)
     (comparisons lopsided-pairs #f
       (lambda (player)
         (string "On the first board " player " leads in corners, pieces and mobility. "
                 "The second has the colours swapped.")))
     (corner-exchanges #t))
   (check "sees more than the count of pieces" 6
     (at-least 3/5) (corner-exchanges #f) judgements)
   (check "judges clearly better than piece-difference" 6
     (at-least 17/20) (corner-exchanges #t) judgements)))

(problem 'othello-eval 20
  (evaluation-checks #t)
  (if-it-takes 1
    (string "othello-eval takes the board alone, and was judged as X's view. That loses nothing, "
            "but create-minimax-player calls (othello-eval board max-player).")
    (evaluation-checks #f)))

;;; The mean lead in pieces over `piece-difference`, both looking one move ahead.
(define (mean-margin eval-fn)
  (define (for-either-side board player)
    (cond ((procedure-of-arity? eval-fn 2) (eval-fn board player))
          ((eq? player 'x) (eval-fn board))
          (else (- (eval-fn board)))))
  (let ((theirs (create-minimax-player for-either-side 1))
        (ours (create-minimax-player piece-difference 1)))
    (/ (apply + (append-map (lambda (opening)
                              (let ((board (string->board (second opening) (first opening))))
                                (list (final-margin board theirs ours)
                                      (- (final-margin board ours theirs)))))
                            opening-boards))
       (* 2. (length opening-boards)))))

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
