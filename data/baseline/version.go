package baseline

// Version returns the same file with other content, such as a commit's.
func (d *Document) Version(raw []byte) (*Document, error) {
	return d.formats.Parse(d.Name, d.Path, raw)
}
