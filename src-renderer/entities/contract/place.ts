/** Such as さくら中央病院 3階東病棟 305. */
export function placeOf(row: {
  customer_name: string;
  ward_name: string | null;
  room: string | null;
}): string {
  return [row.customer_name, row.ward_name, row.room].filter(Boolean).join(' ');
}
