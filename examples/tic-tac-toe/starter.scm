;;;; Tic-tac-toe. Put your code in place of each (to-do ...).
;;;;
;;;; `schemely --assignment FOLDER -i THIS-FILE` loads the folder's support/board.scm, which says what
;;;; a board is, and opens the REPL. There, (self-check) gives your marks, and (play-tic-tac-toe) a game.

;; Gives the boards one move away, in any order. (ttt-turn board) says whose move it is.
(define (ttt-gc board)
  (to-do 'ttt-gc))

(check-expect (ttt-gc '(x o x x o o o x -)) '((x o x x o o o x x)))

;; Whether the game is over: a player has one of `ttt-lines`, or the board is full.
(define (ttt-end? board)
  (to-do 'ttt-end?))

(check-expect (ttt-end? '(x o - - - - - - -)) #f)

;; The value to X of a finished game: 1, 0 or -1.
(define (ttt-eval board)
  (to-do 'ttt-eval))

(check-expect (ttt-eval '(x x x o o - - - -)) 1)

(define (play-tic-tac-toe)
  (play-game ttt-start ttt-gc ttt-end? ttt-eval 9 ttt-show))
