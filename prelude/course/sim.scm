;;;; Sim. Whoever first makes a triangle in their own colour loses. A state is
;;;; (points red-edges blue-edges), and a player is a procedure that takes one and returns an edge.

;;; The Sim player that takes any safe edge at random, or any free one if none is safe.
(define (sim-random state)
  (let ((edges (if (sim-end? state) (sim-free-edges state) (sim-safe-edges state))))
    (require-unfinished-sim state)
    (list-ref edges (random (length edges)))))

;;; The Sim player that asks you. Type a move as `A-B`, `a b`, `A, B` or `AB`, or type `hint`,
;;; `undo` or `quit`. It returns the last two as symbols, which `sim-game` obeys.
(define (sim-human state)
  (require-unfinished-sim state)
  (fresh-line)
  (newline)
  (print-sim state)
  (ask-sim-edge state (sentence (sim-side state) " to move")))

(define (require-unfinished-sim state)
  (when (%sim-result state)
    (error "The game is over:" state)))

;;; Plays two Sim players, such as `sim-choose`, `sim-random` and `sim-human`, against each other on
;;; 6 points unless told otherwise. Prints the listing, and returns `red`, `blue` or `draw`; or `#f`
;;; if you quit.
(define (sim-game red blue #!optional points)
  (define watched? (memq sim-human (list red blue)))
  (define (next state)
    (let* ((player (if (eq? (sim-turn state) 'red) red blue))
           (move (cond ((%sim-result state) 'quit)
                       ((eq? player sim-human) (sim-human state))
                       (else
                        (sim-edge-from player state (sentence (sim-side state) "'s player"))))))
      (case move
        ((quit) (say (sim-listing state red blue)) 'stop)
        ((undo) 'undo)
        (else (if watched? (announce-sim-move state move) (sim-move state move))))))
  (for-each require-sim-player (list red blue))
  (%sim-result (play-turns (sim-start points) sim-turn next "the answer to it")))

(define (sim-listing state red blue)
  (define (who player)
    (cond ((eq? player sim-human) "you")
          ((eq? player sim-choose) "the built-in player")
          ((eq? player sim-random) "the built-in random player")
          (else "your procedure")))
  (%sim-listing state (who red) (who blue)))

(define (require-sim-player player)
  (unless (procedure? player)
    (error "A Sim player must be a procedure, such as sim-random, not" player)))

;; A player gets a copy, so that one that changes its state cannot change the game.
(define (sim-edge-from player state name)
  (%sim-chosen-edge state (player (tree-copy state)) name))

;;; Plays a Sim player against `sim-random` on 6 points, as Red and Blue in turn, until it is clear
;;; whether it does better than `sim-random` would. Returns `(verdict percent games)`: `better` or
;;; `no-better`, an estimate of how often it wins, and how many games that took.
(define (sim-versus-random player)
  (require-sim-player player)
  (let ((trial (%sim-trial)))
    (do ((state (%sim-trial-state trial) (%sim-trial-state trial)))
        ((not state) (%sim-trial-result trial))
      (%sim-trial-move! trial (player state)))))

;;; Plays Sim against the current `sim-choose`. You are `red` (the default, who moves first) or
;;; `blue`, on 6 points unless told otherwise. Type a move as `A-B`, `a b`, `A, B` or `AB`.
(define (play-sim #!optional colour points)
  (let ((colour (if (default-object? colour) 'red colour))
        (start (sim-start points))
        (program (%student-procedure 'sim-choose 'play-sim)))
    (define (ask state)
      (let ((move (ask-sim-edge state "Your turn")))
        (if (pair? move) (announce-sim-move state move) move)))
    (define (answer state)
      (announce-sim-move state (advice-choice (sim-advice program state))))
    (define (verdict state users-turn?)
      (cond ((not (%sim-result state)) #f)
            ((eq? colour 'red) (sim-listing state sim-human program))
            (else (sim-listing state program sim-human))))
    (unless (memq colour '(red blue))
      (error "The colour must be red or blue, as in (play-sim 'blue 7), not" colour))
    (say "Sim on " (car start) " points. You are " (string-upcase (symbol->string colour))
         ". Whoever makes a triangle in their colour loses.")
    (unless (eq? program sim-choose)
      (say "Your sim-choose plays " (if (eq? colour 'red) "BLUE" "RED") "."))
    (take-turns start (eq? colour 'red) print-sim verdict ask answer)))

;; Only the built-in player knows what a state is worth.
(define (sim-advice player state)
  (if (eq? player sim-choose)
      (%sim-advice state)
      (list #f (sim-edge-from player state "sim-choose"))))

(define (ask-sim-edge state whose-turn)
  (ask-move (sentence whose-turn " (two points, such as A-B): ")
            (lambda (words) (%sim-typed-edge state words))
            (lambda () (sim-hint state))))

(define (announce-sim-move state edge)
  (say (%paint (sim-turn state) (sentence (sim-side state) " " (sim-edge-name edge))))
  (sim-move state edge))

;; A hint comes from the current sim-choose, so it gives nothing away while ours is hidden.
(define (sim-hint state)
  (cond ((sim-end? state) "Hint: every free edge makes a triangle. You can still undo.")
        ((not (%student-defines? 'sim-choose)) "A hint needs your sim-choose. Load it first.")
        (else
         (let* ((player (%student-procedure 'sim-choose 'hint))
                (advice (sim-advice player state))
                (edge (sim-edge-name (advice-choice advice))))
           (case (advice-value advice)
             ((1) (sentence "Hint: play " edge ", and you can force a win."))
             ((0) (sentence "Hint: play " edge ", and you can force a draw."))
             ((-1) (sentence "Hint: every move loses against best play. " edge " lasts longest."))
             (else (if (eq? player sim-choose)
                       (sentence "Hint: " edge " keeps you furthest ahead in safe edges.")
                       (sentence "Hint: your sim-choose would play " edge "."))))))))

(define (sim-side state)
  (string-upcase (symbol->string (sim-turn state))))

(define (sim-edge-name edge)
  (string-upcase (sentence (first edge) "-" (second edge))))
