export default `
  CREATE INDEX messages_with_images ON messages (seq) WHERE body ->> '$.image.width' IS NOT NULL;
`;
