// Package orders keeps orders in an SQL database.
package orders

import (
	"database/sql"
	"fmt"
)

const table = "orders"

// TotalQuery finds the amount of an order.
const TotalQuery = `-- name: Total :one
SELECT total_cents
  FROM ` + table + ` WHERE id = $1`

// Total returns the amount of an order.
func Total(db *sql.DB, id int) (cents int, err error) {
	return cents, db.QueryRow(TotalQuery, id).Scan(&cents)
}

// Cancel marks an order as cancelled.
func Cancel(db *sql.DB, id int) error {
	return Apply(db, "UPDATE orders SET state = 'cancelled' WHERE id = ?", id)
}

// Migrate creates the table.
func Migrate(db *sql.DB) error { return Apply(db, "CREATE TABLE orders (id INT)") }

// Purge deletes the orders that match.
func Purge(db *sql.DB, filter string) error { return Apply(db, "DELETE FROM orders WHERE "+filter) }

// Apply runs the caller's statement.
func Apply(db *sql.DB, statement string, args ...any) error {
	_, err := db.Exec(statement, args...)
	return err
}

// Prompt asks the customer.
func Prompt() string { return "Select an order from the list" }

// Reopen undoes Cancel.
func Reopen(db *sql.DB, id int) error {
	return Apply(db, fmt.Sprintf("UPDATE %s SET state = 'open' WHERE id = :id", table), id)
}
