#lang racket
(define (calc e [env (hash)])
  (match e
    [(? number?) e]
    [(? symbol? x) (hash-ref env x (λ () (raise (list 'unbound x))))]
    [`(let ([,names ,values] ...) ,body)
     (calc body (for/fold ([inner env]) ([n names] [v values]) (hash-set inner n (calc v env))))]
    [`(if ,test ,yes ,no) (calc (if (zero? (calc test env)) no yes) env)]
    [(list (and op (or '+ '* '/)) args ..1)
     (apply (match op ['+ +] ['* *] [else /]) (map (λ (a) (calc a env)) args))]
    [`(neg . ,rest) (- (calc (first rest) env))]
    [`(last ,@rest) (calc (last rest) env)]))
(for ([program '((let ([x 2] [Y 1.5]) (* x Y (neg 2))) (if 0 1 (last 1 2)) (+ 1 y) (/ 1 0) (/ 1 0.0) (+) "s")])
  (writeln (with-handlers ([exn:fail:contract:divide-by-zero? (const 'infinite)]
                           [exn:fail? exn-message]
                           [pair? identity])
             (calc program))))
