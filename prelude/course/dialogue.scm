;;;; Playing against the user: asking for a move, and taking turns.

;; Prints the parts on a line of their own.
(define (say . parts)
  (fresh-line)
  (for-each display parts)
  (newline))

;; The parts as one string.
(define (sentence . parts)
  (call-with-output-string
    (lambda (port)
      (for-each (lambda (part) (display part port)) parts))))

;; Asks until the user gives a move, and returns it; or else the symbol `undo` or `quit`. The end of
;; input counts as `quit`. `(interpret words)` gives the move, or a string that says what is wrong.
;; The words are the reply's numbers and symbols: `D3`, `d 3` and `(d 3)` are all `(d 3)`. `(hint)`
;; gives a string.
(define (ask-move prompt interpret hint)
  (let ask ()
    (fresh-line)
    (display prompt)
    (let ((reply (%read-reply)))
      (if (eof-object? reply)
          (begin (say "The input has ended.") 'quit)
          (let ((words (%reply-words reply)))
            (%echo-reply reply)
            (case (and (= (length words) 1) (car words))
              ((quit exit q) 'quit)
              ((undo u) 'undo)
              ((hint h) (say (hint)) (ask))
              ((help ?) (say dialogue-help) (ask))
              (else
               (let ((move (if (null? words) dialogue-help (interpret words))))
                 (if (string? move)
                     (begin (say (%paint 'yellow move)) (ask))
                     move)))))))))

(define dialogue-help
  "Type a move, or hint for advice, undo to take back your last move, or quit.")

;; Plays from a position to the one at which the game stops, and returns that. `(next position)`
;; gives the position that follows, or `undo` or `stop`. `undo` goes back to the last position with
;; the same `(chooser position)`, and `also` says what else that takes back.
(define (play-turns start chooser next also)
  (let turn ((position start) (earlier '()))
    (let ((after (next position)))
      (cond ((eq? after 'stop) position)
            ((not (eq? after 'undo)) (turn after (cons position earlier)))
            ((find-tail (lambda (old) (eq? (chooser old) (chooser position))) earlier)
             => (lambda (back)
                  (say "Your last move is taken back, and " also ".")
                  (turn (car back) (cdr back))))
            (else
             (say "You have no move to take back.")
             (turn position earlier))))))

;; Plays a game between the user and the program. `(show state)` prints a position.
;; `(verdict state users-turn?)` is #f while the game goes on, and then a string. `(ask state)`
;; gives the state after the user's move, or `undo` or `quit`. `(answer state)` gives the state
;; after the program's.
(define (take-turns start user-starts? show verdict ask answer)
  (say dialogue-help)
  ;; A position is (users-turn? . state).
  (play-turns (cons user-starts? start)
              car
              (lambda (position)
                (let* ((users-turn? (car position))
                       (state (cdr position))
                       (ending (verdict state users-turn?)))
                  (when (or ending users-turn?)
                    (newline)
                    (show state))
                  (cond (ending (say (%paint 'bold ending)) 'stop)
                        ((not users-turn?) (cons #t (answer state)))
                        (else
                         (let ((next (ask state)))
                           (case next
                             ((quit) (say "The game was left unfinished.") 'stop)
                             ((undo) 'undo)
                             (else (cons #f next))))))))
              "my answer to it")
  unspecific)

;; Advice is (value choice): what a state is worth to the player to move, and what to do there.
(define (advice-value advice) (car advice))
(define (advice-choice advice) (cadr advice))
