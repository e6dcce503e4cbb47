;;;; Sim. Whoever first makes a triangle in their own colour loses.

;; A state is (points red-edges blue-edges).
(define (sim-point-count state) (first state))
(define (red-to-move? state) (= (length (second state)) (length (third state))))

;;; Plays Sim against the program, as `red` (the default, who moves first) or `blue`, on 6 points
;;; unless told otherwise. Type a move as `A-B`, `a b`, `A, B` or `AB`.
(define (play-sim #!optional colour points)
  (let ((colour (if (default-object? colour) 'red colour))
        (start (sim-start points)))
    (unless (memq colour '(red blue))
      (error "The colour must be red or blue, as in (play-sim 'blue 7), not" colour))
    (say "Sim on " (sim-point-count start) " points. You are " (string-upcase (symbol->string colour))
         ". Whoever makes a triangle in their colour loses.")
    (take-turns start (eq? colour 'red) print-sim
                (lambda (state users-turn?) (%sim-verdict state))
                ask-sim-move
                (lambda (state) (announce-sim-move state (advice-choice (%sim-advice state)))))))

(define (ask-sim-move state)
  (let ((move (ask-move "Your turn (two points, such as A-B): "
                        (lambda (words) (%sim-typed-edge state words))
                        (lambda () (sim-hint state)))))
    (if (pair? move) (announce-sim-move state move) move)))

(define (announce-sim-move state edge)
  (let ((red? (red-to-move? state)))
    (say (%paint (if red? 'red 'blue) (sentence (if red? "RED " "BLUE ") (sim-edge-name edge))))
    (sim-move state edge)))

(define (sim-hint state)
  (let* ((advice (%sim-advice state))
         (edge (sim-edge-name (advice-choice advice))))
    (if (sim-end? state)
        "Hint: every free edge makes a triangle. You can still undo."
        (case (advice-value advice)
          ((1) (sentence "Hint: play " edge ", and you can force a win."))
          ((0) (sentence "Hint: play " edge ", and you can force a draw."))
          ((-1) (sentence "Hint: every move loses against best play. " edge " lasts longest."))
          (else (sentence "Hint: " edge " keeps you furthest ahead in safe edges."))))))

(define (sim-edge-name edge)
  (string-upcase (sentence (first edge) "-" (second edge))))
