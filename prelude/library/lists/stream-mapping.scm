;;;; Mapping, filtering and joining streams.

;;; The stream of the procedure's results for each element. Given several streams, it passes one
;;; element of each, and stops with the shortest.
(define (stream-map procedure stream . more)
  (cond ((null? more)
         (if (or (stream-pair? stream) (null? stream))
             (stream-map-one procedure stream)
             (error "Unknown arguments to STREAM-MAP.")))
        ((null? (cdr more)) (stream-map-two procedure stream (car more)))
        (else (stream-map-many procedure (cons stream more)))))

(define (stream-map-one procedure stream)
  (if (stream-pair? stream)
      (cons-stream (procedure (car stream)) (stream-map-one procedure (forced-tail stream)))
      (stream-end stream 'stream-map 1)))

(define (stream-map-two procedure a b)
  (cond ((not (stream-pair? a)) (stream-end a 'stream-map 0))
        ((not (stream-pair? b)) (stream-end b 'stream-map 1))
        (else (cons-stream (procedure (car a) (car b))
                           (let ((a (stream-cdr a)))
                             (stream-map-two procedure a (stream-cdr b)))))))

(define (stream-map-many procedure streams)
  (if (streams-go-on? streams 'stream-map)
      (cons-stream (apply procedure (map car streams))
                   (stream-map-many procedure (map stream-cdr streams)))
      '()))

;; Whether each of the streams has a first element.
(define (streams-go-on? streams caller)
  (let loop ((rest streams) (position 0))
    (cond ((null? rest) #t)
          ((stream-pair? (car rest)) (loop (cdr rest) (+ position 1)))
          (else (stream-end (car rest) caller position) #f))))

;;; Calls the procedure on each element in turn. Takes several streams as `stream-map` does.
(define (stream-for-each procedure stream . more)
  (if (null? more)
      (let loop ((rest stream))
        (cond ((stream-pair? rest) (procedure (car rest)) (loop (stream-cdr rest)))
              ((not (null? rest)) (%not-a-stream rest 'stream-for-each 1))))
      (let loop ((streams (cons stream more)))
        (cond ((streams-go-on? streams 'stream-for-each)
               (apply procedure (map car streams))
               (loop (map stream-cdr streams)))))))

;;; The stream of the elements that satisfy the predicate.
(define (stream-filter keep? stream)
  (cond ((not (stream-pair? stream)) (stream-end stream 'stream-filter 1))
        ((keep? (car stream)) (filter-after keep? stream))
        (else (stream-filter keep? (stream-cdr stream)))))

;; The stream's first element, and then those of the others that satisfy the predicate.
(define (filter-after keep? stream)
  (cons-stream (car stream)
               (let skip ((previous stream))
                 (let ((rest (forced-tail previous)))
                   (cond ((not (stream-pair? rest)) (stream-end rest 'stream-filter 1))
                         ((keep? (car rest)) (filter-after keep? rest))
                         (else (skip rest)))))))

;;; The stream of the first stream's elements, then the second's, and so on.
(define (stream-append . streams)
  (if (null? streams)
      '()
      (let join ((stream (car streams)) (later (cdr streams)) (position 0))
        (cond ((null? later) stream)
              ((stream-pair? stream)
               (cons-stream (car stream) (join (stream-cdr stream) later position)))
              (else (stream-end stream 'stream-append position)
                    (join (car later) (cdr later) (+ position 1)))))))

;;; Like `stream-map`, but appends the results, which are streams.
(define (stream-append-map procedure stream . more)
  (let next ((results (apply stream-map procedure stream more)))
    (if (null? results)
        '()
        (let emit ((part (car results)))
          (if (stream-pair? part)
              (cons-stream (car part) (emit (stream-cdr part)))
              (begin (stream-end part 'stream-append 0)
                     (next (stream-cdr results))))))))

;;; Like `fold-right`, for a finite stream.
(define (stream-accumulate combine initial stream)
  (fold-right combine initial (stream->list stream)))
