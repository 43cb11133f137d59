#!/usr/bin/env Rscript
# Simulates a small cohort and fits every null model and interaction test to it with R, as the reference for
# tests/fit and tests/interpret.
# Run it from the repository root. It needs only the survival package, which comes with R.

library(survival)
set.seed(20240611)

n <- 120
cohort <- data.frame(
  age = round(rnorm(n, 55, 9), 1),
  sex = sample(c("female", "male"), n, replace = TRUE),
  site = sample(c("east", "north", "south", "west"), n, replace = TRUE, prob = 4:1),
  dose = round(rlnorm(n), 2),
  smoker = rbinom(n, 1, 0.3),
  year = sample(1995:2010, n, replace = TRUE)
)
cohort$months <- 12 * cohort$age + 6 # collinear with age
risk <- with(cohort, 0.05 * (age - 55) + 0.6 * (sex == "male") - 0.7 * (site == "south") + 0.2 * dose)
failure <- 12 * rexp(n, exp(risk))^0.8
censoring <- runif(n, 1, 30)
cohort <- within(cohort, {
  ill <- rbinom(n, 1, plogis(risk - 0.5))
  level <- round(20 + 3 * risk + 2 * rt(n, 4), 2)
  time <- ceiling(pmin(failure, censoring)) # whole numbers, for many ties
  exact_time <- round(pmin(failure, censoring) + 0.001, 3)
  event <- as.integer(failure <= censoring)
  always <- rep(1L, n)
  entry <- floor(runif(n) * time) * rbinom(n, 1, 0.7) # often equal to another subject's event time
})

covariates <- c("age", "sex", "site", "months", "dose", "smoker", "year")
cox_control <- coxph.control(eps = 1e-12, toler.chol = 1e-13, iter.max = 100)
aft_control <- survreg.control(rel.tolerance = 1e-13, maxiter = 100)

# `columns` names the trait, or the entry, time and event, in the order in which Surv takes them.
response_of <- function(columns) {
  str2lang(if (length(columns) == 1) columns else sprintf("Surv(%s)", toString(columns)))
}

reference <- function(family, columns, covariates) {
  formula <- reformulate(c("1", setdiff(covariates, "months")), response_of(columns))
  fit <- switch(family,
    linear = lm(formula, cohort),
    # glm's standard errors use the weights of the step before last, so it starts at its own answer.
    logistic = glm(formula, binomial, cohort, start = coef(glm(formula, binomial, cohort, epsilon = 1e-14))),
    cox = coxph(formula, cohort, ties = "efron", control = cox_control),
    survreg(formula, cohort, dist = family, control = aft_control)
  )
  residuals <- switch(family,
    linear = ,
    logistic = residuals(fit, "response"),
    cox = residuals(fit, "martingale"),
    (log(cohort[[columns[1]]]) - fit$linear.predictors) / fit$scale - (family == "weibull") * digamma(1)
  )
  estimates <- as.numeric(coef(fit))
  result <- list(
    family = family, columns = as.list(columns), covariates = covariates, estimates = estimates,
    standard_errors = if (length(estimates)) sqrt(diag(vcov(fit)))[seq_along(estimates)] else numeric(),
    log_likelihood = as.numeric(logLik(fit)), residuals = residuals
  )
  result$scale <- if (family == "linear") sigma(fit) else fit[["scale"]]
  result
}

tied <- c(trait = "time", event = "event")
delayed <- c(entry = "entry", tied)
fits <- list(
  linear = reference("linear", c(trait = "level"), covariates),
  logistic = reference("logistic", c(event = "ill"), covariates),
  cox_tied = reference("cox", tied, covariates),
  cox_untied = reference("cox", c(trait = "exact_time", event = "event"), covariates),
  cox_uncensored = reference("cox", c(trait = "time", event = "always"), covariates),
  cox_delayed = reference("cox", delayed, covariates),
  cox_bare = reference("cox", tied, character()),
  cox_delayed_bare = reference("cox", delayed, character()),
  lognormal = reference("lognormal", tied, covariates),
  lognormal_uncensored = reference("lognormal", c(trait = "exact_time", event = "always"), covariates),
  weibull = reference("weibull", tied, covariates),
  weibull_bare = reference("weibull", tied, character()),
  loglogistic = reference("loglogistic", tied, covariates)
)

# Genotype 3 is a missing call. With so few subjects, many cells are empty or lack cases or events.
variants <- c("g1", "g2", "g3")
for (name in variants) cohort[[name]] <- ifelse(runif(n) < 0.04, 3, rbinom(n, 2, 0.4))
adjusted <- c("age", "sex", "dose")

regress <- function(family, columns, terms, data) {
  formula <- reformulate(c("1", terms), response_of(columns))
  # Aliased columns go first: glm and coxph cannot tell them from coefficients on their way to infinity.
  design <- model.matrix(formula[-2], data)
  pivoted <- qr(design)
  data$x <- design[, sort(pivoted$pivot[seq_len(pivoted$rank)]), drop = FALSE]
  if (family == "cox") data$x <- data$x[, -1, drop = FALSE]
  formula <- reformulate(if (ncol(data$x)) "x" else "1", response_of(columns), intercept = family == "cox")
  fit <- suppressWarnings(switch(family,
    linear = lm(formula, data),
    logistic = glm(formula, binomial, data, epsilon = 1e-12, maxit = 100),
    cox = coxph(formula, data, control = coxph.control(eps = 1e-11, toler.chol = 1e-14, iter.max = 100))
  ))
  list(fit = fit, rank = pivoted$rank)
}

compare <- function(family, columns, smaller, larger, data) {
  reduced <- regress(family, columns, smaller, data)
  full <- regress(family, columns, larger, data)
  statistic <- 2 * as.numeric(logLik(full$fit) - logLik(reduced$fit))
  df <- full$rank - reduced$rank
  p <- if (family == "linear") anova(reduced$fit, full$fit)[2, "Pr(>F)"] else pchisq(statistic, df, lower.tail = FALSE)
  list(fit = full$fit, test = c(statistic, df, log10(p)))
}

cell_reference <- function(family, columns, covariates) {
  typed <- function(order) cohort[rowSums(cohort[variants[1:order]] == 3) == 0, ]
  result <- list(columns = as.list(columns), covariates = covariates)
  for (order in 1:3) {
    main <- paste(sprintf("factor(%s)", variants[1:order]), collapse = "+")
    up_to <- function(k) c(covariates, if (k == 1) main else if (k > 1) sprintf("(%s)^%d", main, k))
    result[[paste0("order", order)]] <- compare(family, columns, up_to(order - 1), up_to(order), typed(order))$test
  }
  pair <- transform(typed(2), high = (g1 + g2) %% 2)
  contrast <- compare(family, columns, covariates, c(covariates, "high"), pair)
  interval <- (if (family == "linear") confint else confint.default)(contrast$fit)
  effect <- c(tail(coef(contrast$fit), 1), tail(interval, 1))
  result$effect <- if (family == "linear") effect else exp(effect)
  result$log10_p_of_excess <- log10(abs((effect[1] < 0) - 10^contrast$test[3] / 2))
  if (family == "cox" && !length(covariates)) {
    pair$cell <- pair$g1 + 3 * pair$g2
    curves <- function(by) reformulate(by, response_of(columns))
    medians <- summary(survfit(curves("cell"), pair))$table[, "median"]
    result$medians <- ifelse(is.na(medians), -1, medians)
    high <- summary(survfit(curves("1"), pair[pair$high == 1, ]))
    result$curve <- c(rbind(high$time, high$surv, high$n.risk))
    result$expected <- tapply(predict(coxph(curves("1"), pair, ties = "breslow"), type = "expected"), pair$cell, sum)
  }
  result
}

cell_tests <- list(
  logistic = cell_reference("logistic", c(event = "ill"), character()),
  logistic_adjusted = cell_reference("logistic", c(event = "ill"), adjusted),
  linear = cell_reference("linear", c(trait = "level"), character()),
  linear_adjusted = cell_reference("linear", c(trait = "level"), adjusted),
  cox = cell_reference("cox", tied, character()),
  cox_uncensored = cell_reference("cox", c(trait = "exact_time", event = "always"), character()),
  cox_adjusted = cell_reference("cox", tied, adjusted),
  cox_delayed = cell_reference("cox", delayed, character()),
  cox_delayed_adjusted = cell_reference("cox", delayed, adjusted)
)
far_tails <- c(
  pchisq(c(1200, 1400, 5000, 1e6), c(4, 4, 1, 81), lower.tail = FALSE, log.p = TRUE),
  pbeta(0.01, 200, 0.5, log.p = TRUE),
  # pbeta(0.99, 250000, 8) as its finite sum, since pbeta itself loses digits this far out.
  250000 * log(0.99) + log(sum(choose(250000 + 0:7 - 1, 0:7) * 0.01^(0:7)))
) / log(10)

# Every vector becomes an array, even one of length 1.
json <- function(x, indent = "\n") {
  if (is.list(x)) {
    inner <- paste0(indent, "  ")
    members <- sprintf('%s"%s": %s', inner, names(x), vapply(x, json, "", inner))
    return(paste0("{", paste(members, collapse = ","), indent, "}"))
  }
  paste0("[", paste(sprintf(if (is.character(x)) '"%s"' else "%.12g", x), collapse = ","), "]")
}
everything <- list(cohort = as.list(cohort), fits = fits, cell_tests = cell_tests, far_tails = far_tails)
writeLines(json(everything), "tests/fit/reference.json")
