//! The HTTP response to a request that failed.

use std::fmt::Display;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use reversi_api::answers::FailureKind;
use reversi_arena::error::Error;
use reversi_arena::hint::PAGE_ADVICE;

pub(super) type RouteResult<T> = Result<T, HttpError>;

/// An HTTP error status, and a message that is sent as plain text.
#[derive(Debug)]
pub(super) struct HttpError(StatusCode, String);

impl HttpError {
    pub(super) fn not_found(reason: impl Display) -> Self {
        Self(StatusCode::NOT_FOUND, reason.to_string())
    }
}

impl From<Error> for HttpError {
    fn from(error: Error) -> Self {
        let message = error.describe(PAGE_ADVICE);
        match FailureKind::from(&error) {
            FailureKind::Refused => Self(StatusCode::BAD_REQUEST, message),
            FailureKind::Internal => Self(StatusCode::INTERNAL_SERVER_ERROR, message),
        }
    }
}

impl IntoResponse for HttpError {
    fn into_response(self) -> Response {
        (self.0, self.1).into_response()
    }
}
