;;;; Racket's strings and output.

(define (format template . arguments)
  ;; MIT Scheme's form, with a destination first, cannot be mistaken for Racket's.
  (if (string? template)
      (%racket-format template arguments)
      (apply scheme:format template arguments)))

(define (fprintf port template . arguments) (display (%racket-format template arguments) port))
(define (printf template . arguments) (display (%racket-format template arguments)))
(define (eprintf template . arguments) (apply fprintf (current-error-port) template arguments))
(define pretty-print println)
(define pretty-display displayln)
(define pretty-write writeln)

(define eof (eof-object))

(define (read-line [port (current-input-port)] [mode 'linefeed])
  (let ([line (scheme:read-line port)])
    (if (and (string? line) (not (eq? mode 'linefeed))) (string-trim line "\r" #:left? #f) line)))

;; Each item is read only when the loop wants it, since the loop may print a prompt first.
(define (in-port [next read] [port (current-input-port)])
  (define (advance)
    (let ([item (next port)])
      (if (eof-object? item) '() (cons item advance))))
  (%sequence advance))

(define (in-lines [port (current-input-port)] [mode 'any])
  (in-port (λ (port) (read-line port mode)) port))

(define (port->lines [port (current-input-port)]) (sequence->list (in-lines port)))
(define (port->list [next read] [port (current-input-port)]) (sequence->list (in-port next port)))
(define (port->string [port (current-input-port)]) (list->string (port->list read-char port)))
(define (file->lines filename) (call-with-input-file filename port->lines))
(define (file->string filename) (call-with-input-file filename port->string))
(define file->list read-file)

(define (open-output-file filename #:exists [exists 'error] #:mode [mode 'binary])
  (case exists
    [(error) (open-exclusive-output-file filename)]
    [(append) (scheme:open-output-file filename #t)]
    [(replace truncate truncate/replace) (scheme:open-output-file filename)]
    [else (error 'open-output-file "#:exists ~v is not supported" exists)]))

(define (call-with-output-file filename procedure #:exists [exists 'error] #:mode [mode 'binary])
  (call-with-port (open-output-file filename #:exists exists) procedure))

(define (with-output-to-file filename thunk #:exists [exists 'error] #:mode [mode 'binary])
  (call-with-output-file filename (λ (port) (with-output-to-port port thunk)) #:exists exists))

;; The text, lengthened with `padding` on the side or sides that `align` leaves free.
(define (%padded text width align padding)
  (define (filler size)
    (build-string size (λ (index) (string-ref padding (modulo index (string-length padding))))))
  (let* ([spare (max 0 (- width (string-length text)))]
         [before (case align [(left) 0] [(right) spare] [else (quotient spare 2)])])
    (string-append (filler before) text (filler (- spare before)))))

(define (%formatter directive between ending)
  (λ (#:separator [separator between] #:width [width #f] #:min-width [least (or width 0)]
      #:max-width [most width] #:limit-marker [marker ending] #:align [align 'left]
      #:pad-string [padding " "] #:left-pad-string [left padding]
      #:right-pad-string [right padding] . items)
    (let ([text (string-join (map (λ (item) (format directive item)) items) separator)])
      (if (and most (> (string-length text) most))
          (string-append (substring text 0 (- most (string-length marker))) marker)
          (%padded text least align (if (eq? align 'right) left right))))))

(define ~a (%formatter "~a" "" ""))
(define ~s (%formatter "~s" " " "..."))
(define ~v (%formatter "~v" " " "..."))
(define ~e ~v)

(define (~r number #:precision [precision 6] #:min-width [width 1] #:pad-string [padding " "]
            #:sign [sign #f])
  (let* ([exactly? (pair? precision)]
         [digits (%decimal-text (abs number) (if exactly? (cadr precision) precision))]
         [shorter (string-trim digits "0" #:left? #f #:repeat? #t)])
    (string-append (cond [(< number 0) "-"]
                         [(or (eq? sign '++) (and (eq? sign '+) (> number 0))) "+"]
                         [else ""])
                   (%padded (if exactly? digits (string-trim shorter "." #:left? #f))
                            width 'right padding))))

(define (real->decimal-string number [places 2]) (%decimal-text number places #t))

(define (char-blank? character) (and (memv character '(#\space #\tab)) #t))
(define (build-string size character-at) (list->string (build-list size character-at)))
(define (non-empty-string? value) (and (string? value) (> (string-length value) 0)))
(define (string-contains? text part) (substring? part text))
(define (string-prefix? text start) (scheme:string-prefix? start text))
(define (string-suffix? text end) (scheme:string-suffix? end text))

(define (string-replace text old new #:all? [all? #t])
  (%replace-text text old new (if all? -1 1)))

(define (string-append* . texts) (apply string-append (apply list* texts)))

(define (string-join texts [separator " "] #:before-first [start ""] #:after-last [end ""]
                     #:before-last [final separator])
  (string-append* start (append (add-between texts separator #:before-last final) (list end))))

(define (string-split text [separator #!default] #:trim? [trim? #t] #:repeat? [repeat? #f])
  (%split-text text separator trim? repeat?))

(define (string-trim text [separator #!default] #:left? [left? #t] #:right? [right? #t]
                     #:repeat? [repeat? #f])
  (%trim-text text separator left? right? repeat?))

;; `insert` is a template, or a procedure that takes the match and its groups.
(define (%replaced caller pattern text insert all?)
  (define (piece part)
    (cond [(string? part) part]
          [(procedure? insert) (guarantee string? (apply insert part) caller)]
          [else (%filled-insert insert part)]))
  (string-append* (map piece (%regexp-pieces pattern text all? caller))))

(define (regexp-replace pattern text insert) (%replaced 'regexp-replace pattern text insert #f))
(define (regexp-replace* pattern text insert) (%replaced 'regexp-replace* pattern text insert #t))
(define (regexp-replace-quote text) (regexp-replace* "[&\\]" text "\\\\&"))
(define (regexp-quote text) (regexp-replace* "[][.*?+|(){}$^\\]" text "\\\\&"))

(define (regexp-replaces text replacements)
  (for/fold ([text text]) ([each replacements]) (regexp-replace* (first each) text (second each))))

(define (string-copy! . arguments) (void (apply scheme:string-copy! arguments)))

(define (write-string text [port (current-output-port)] [start 0] [end (string-length text)])
  (scheme:write-string text port start end)
  (- end start))

(define (string-normalize-spaces text) (string-join (string-split text)))
(define gensym generate-uninterned-symbol)
